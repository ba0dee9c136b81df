import type { ReactNode } from 'react';
import { capitalised } from '../../../game/words/wording';
import { isHost } from '../../connection/engine';
import { useShortcut } from '../../widgets/shortcuts';
import { usePlay } from '../use-play';

const TABS = ['shoot', 'ruler', 'units', 'fix', 'log', 'game', 'layout'] as const;
export type Tab = (typeof TABS)[number];

interface TabsProps {
  readonly current: Tab;
  /** Otherwise the Shoot tab's button counts them. */
  readonly showsQuestions: boolean;
  onChoose(tab: Tab): void;
}

function TabButton({ tab, current, showsQuestions, onChoose }: TabsProps & { tab: Tab }): ReactNode {
  const badge = usePlay(({ questions }) => (tab === 'shoot' && !showsQuestions ? questions.length : 0));
  const name = capitalised(tab);
  useShortcut(String(TABS.indexOf(tab) + 1), `The ${name} tab`, () => onChoose(tab));
  return (
    <button role="tab" aria-label={name} aria-selected={tab === current} onClick={() => onChoose(tab)}>
      {name}
      {badge > 0 && <span className="play-badge">{badge}</span>}
    </button>
  );
}

export function Tabs(props: TabsProps): ReactNode {
  return (
    <nav className="play-tabs" role="tablist">
      {TABS.map((tab) => (isHost || tab !== 'game') && <TabButton key={tab} tab={tab} {...props} />)}
    </nav>
  );
}
