import { useState, type ReactNode } from 'react';
import { isHost, now } from '../../connection/engine';
import { Choice } from '../../widgets/Choice';
import { useShortcut } from '../../widgets/shortcuts';
import { isDeploying, tabOf, TABS, type GamePage, type Page, type Tab } from '../pages';
import { usePlay } from '../use-play';
import { ScoreButton } from './ScoreButton';
import './tabs.css';

const NAMES = Object.keys(TABS) as Tab[];

const GAME_PAGES: readonly (readonly [GamePage, string])[] = [
  ['armies', 'Armies'],
  ['log', 'Log'],
  ['layouts', 'Layouts'],
  ...(isHost ? [['rules', 'Rules & saves'] as const] : []),
];

function TabButton(props: { tab: Tab; isCurrent: boolean; badge: number; onOpen(): void }): ReactNode {
  const { tab, isCurrent, badge, onOpen } = props;
  useShortcut(String(NAMES.indexOf(tab) + 1), `The ${tab} tab`, onOpen);
  return (
    <button role="tab" aria-label={tab} aria-selected={isCurrent} onClick={onOpen}>
      {tab}
      {badge > 0 && <span className="play-badge">{badge}</span>}
    </button>
  );
}

interface TabsProps {
  readonly page: Page;
  /** Otherwise the Playing tab's button counts them. */
  readonly showsQuestions: boolean;
  onChoose(page: Page): void;
}

/** The three tabs with the score beside them, and under the Game tab its parts. */
export function Tabs({ page, showsQuestions, onChoose }: TabsProps): ReactNode {
  const unseen = usePlay(({ questions }) => (showsQuestions ? 0 : questions.length));
  const [lastOfGame, setLastOfGame] = useState<GamePage>('log');
  const current = tabOf(page);
  const open = (tab: Tab): void => {
    if (tab !== 'Game') onChoose(TABS[tab][0]);
    else if (current !== 'Game') onChoose(isDeploying(now().play) ? 'armies' : lastOfGame);
  };
  const openOfGame = (next: GamePage): void => {
    // Armies deselects on every screen, which a mere tap on the tab must not do in mid-game.
    setLastOfGame(next === 'armies' || next === 'layouts' ? 'log' : next);
    onChoose(next);
  };
  return (
    <>
      <div className="play-tabs">
        <nav role="tablist">
          {NAMES.map((tab) => (
            <TabButton
              key={tab}
              tab={tab}
              isCurrent={tab === current}
              badge={tab === 'Playing' ? unseen : 0}
              onOpen={() => open(tab)}
            />
          ))}
        </nav>
        <ScoreButton isOpen={page === 'score'} onToggle={() => onChoose(page === 'score' ? 'verdicts' : 'score')} />
      </div>
      {current === 'Game' && (
        <div className="play-parts">
          <Choice label="Part of the game" options={GAME_PAGES} value={page as GamePage} onChange={openOfGame} />
        </div>
      )}
    </>
  );
}
