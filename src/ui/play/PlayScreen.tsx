import { useState, type ReactNode } from 'react';
import { ListIntake } from '../lists/ListIntake';
import { Stage } from '../stage/Stage';
import { useShortcut } from '../widgets/shortcuts';
import { AidBar } from './aids/AidBar';
import './aids/aids.css';
import { useAid } from './aids/use-aid';
import { useAidTool } from './aids/AidTool';
import { useLayoutTool } from './layout/LayoutTool';
import { openStep } from './units/deployment';
import { GamePanel } from './panels/GamePanel';
import { LogPanel } from './panels/LogPanel';
import './play.css';
import { TurnBar } from './panels/TurnBar';
import { useFixTool } from './fix/FixTool';
import { usePlay, type Tool } from './use-play';
import { useRulerTool } from './ruler/RulerTool';
import { useShootTool } from './shoot/ShootTool';
import { useUnitsTool } from './units/UnitsTool';

const TABS = {
  shoot: 'Shoot',
  ruler: 'Ruler',
  units: 'Units',
  fix: 'Fix',
  log: 'Log',
  game: 'Game',
  layout: 'Layout',
} as const;
type Tab = keyof typeof TABS;

function TabButton({
  tab,
  current,
  badge,
  onChoose,
}: {
  tab: Tab;
  current: Tab;
  badge: number;
  onChoose(tab: Tab): void;
}): ReactNode {
  useShortcut(String(Object.keys(TABS).indexOf(tab) + 1), `The ${TABS[tab]} tab`, () => onChoose(tab));
  return (
    <button role="tab" aria-label={TABS[tab]} aria-selected={tab === current} onClick={() => onChoose(tab)}>
      {TABS[tab]}
      {badge > 0 && <span className="play-badge">{badge}</span>}
    </button>
  );
}

/** The game, for the host and for the players' phones alike. */
export function PlayScreen(): ReactNode {
  const { units, selection, questions, live, isHost, send } = usePlay();
  const deployed = units.filter(({ models }) => models.length > 0);
  const [tab, setTab] = useState<Tab>(deployed.length > 0 && !openStep(units) ? 'shoot' : 'units');
  const shoot = useShootTool(setTab);
  const aiding = useAid();
  const aid = useAidTool(aiding);
  const tools: Record<Tab, Tool> = {
    shoot: aid ?? shoot,
    ruler: useRulerTool(),
    units: useUnitsTool(tab === 'units', setTab),
    fix: useFixTool(tab === 'fix'),
    log: { stage: shoot.stage, panel: <LogPanel onPlay={() => setTab('shoot')} /> },
    game: { stage: shoot.stage, panel: <GamePanel goTo={setTab} /> },
    layout: useLayoutTool(),
  };

  const choose = (next: Tab): void => {
    // Rings and sight lines would be in the way of a lasso, or of the zones.
    if ((next === 'units' || next === 'layout') && selection) void send({ type: 'select' });
    setTab(next);
  };
  const cycle = (by: number): void => {
    const at = deployed.findIndex(({ id }) => id === selection?.unit);
    setTab('shoot');
    void send({ type: 'select', unit: deployed.at((Math.max(at, by < 0 ? 0 : -1) + by) % deployed.length)?.id });
  };
  useShortcut(']', 'Select the next unit', () => cycle(1));
  useShortcut('[', 'Select the unit before', () => cycle(-1));
  useShortcut('Escape', 'Close the aid, or deselect', () =>
    aid ? aiding.ask(undefined) : void send({ type: 'select' }),
  );

  const tabs = (Object.keys(TABS) as Tab[]).filter((one) => isHost || one !== 'game');
  return (
    <main className="screen play" data-aiming={(selection ?? aid) !== undefined && tab !== 'fix'}>
      <Stage {...tools[tab].stage} />
      <aside className="panel">
        <TurnBar />
        <nav className="play-tabs" role="tablist">
          {tabs.map((one) => (
            <TabButton
              key={one}
              tab={one}
              current={tab}
              badge={one === 'shoot' && (tab !== one || aid) ? questions.length : 0}
              onChoose={choose}
            />
          ))}
        </nav>
        {/* The key scrolls it back to the top for each tab and each unit. */}
        <div
          className="panel-body"
          role="tabpanel"
          key={tab === 'shoot' ? (aiding.view?.aid.kind ?? selection?.unit) : tab}
        >
          {!live && (
            <p className="note bad" role="status">
              Verdicts are paused until the camera sees the table.
            </p>
          )}
          {tools[tab].panel}
        </div>
        {tab === 'shoot' && <AidBar aiding={aiding} />}
      </aside>
      <ListIntake onFielded={() => choose('units')} />
    </main>
  );
}
