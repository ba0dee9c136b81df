import { useState, type ReactNode } from 'react';
import { now, send } from '../connection/engine';
import { ListIntake } from '../lists/ListIntake';
import { OddityToasts } from '../lists/Oddities';
import { useShortcut } from '../widgets/shortcuts';
import { AidBar } from './aids/AidBar';
import './aids/aids.css';
import { AidTool } from './aids/AidTool';
import { useAid } from './aids/use-aid';
import { FixTool } from './fix/FixTool';
import { LayoutTool } from './layout/LayoutTool';
import { GamePanel } from './panels/GamePanel';
import { LogPanel } from './panels/LogPanel';
import { Tabs, type Tab } from './panels/Tabs';
import { TurnBar } from './panels/TurnBar';
import './play.css';
import { RulerTool } from './ruler/RulerTool';
import { ShootTool } from './shoot/ShootTool';
import { Selecting } from './shoot/taps';
import { ToolPanel } from './tools/ToolPanel';
import { ToolStage } from './tools/ToolStage';
import { openStep } from './units/deployment';
import { UnitsTool } from './units/UnitsTool';
import { isDeployed, usePlay } from './use-play';

/** The game, for the host and for the players' phones alike. */
export function PlayScreen(): ReactNode {
  const hasSelection = usePlay(({ selection }) => selection !== undefined);
  const [tab, setTab] = useState<Tab>(() => {
    const { units } = now().play;
    return units.some(isDeployed) && !openStep(units) ? 'shoot' : 'units';
  });
  const aiding = useAid();
  const { view, aid } = aiding;

  const choose = (next: Tab): void => {
    // Rings and sight lines would be in the way of a lasso, or of the zones.
    if ((next === 'units' || next === 'layout') && hasSelection) void send({ type: 'select' });
    setTab(next);
  };
  const cycle = (by: number): void => {
    const { units, selection } = now().play;
    const deployed = units.filter(isDeployed);
    const at = deployed.findIndex(({ id }) => id === selection?.unit);
    setTab('shoot');
    void send({ type: 'select', unit: deployed.at((Math.max(at, by < 0 ? 0 : -1) + by) % deployed.length)?.id });
  };
  useShortcut(']', 'Select the next unit', () => cycle(1));
  useShortcut('[', 'Select the unit before', () => cycle(-1));
  useShortcut('Escape', 'Close the aid, or deselect', () =>
    view ? aiding.ask(undefined) : void send({ type: 'select' }),
  );

  const whileSelecting = (panel: ReactNode): ReactNode => (
    <ToolPanel key={tab}>
      <Selecting />
      {panel}
    </ToolPanel>
  );
  const tools: Record<Tab, ReactNode> = {
    shoot: view && aid ? <AidTool key={aid.kind} {...{ view, aid, aiding }} /> : <ShootTool goTo={setTab} />,
    ruler: <RulerTool />,
    units: <UnitsTool goTo={setTab} />,
    fix: <FixTool />,
    log: whileSelecting(<LogPanel onPlay={() => setTab('shoot')} />),
    game: whileSelecting(<GamePanel goTo={setTab} />),
    layout: <LayoutTool />,
  };
  return (
    <main className="screen play" data-aiming={(hasSelection || view !== undefined) && tab !== 'fix'}>
      <ToolStage>
        <aside className="panel">
          <TurnBar />
          <Tabs current={tab} showsQuestions={tab === 'shoot' && !view} onChoose={choose} />
          {tools[tab]}
          {tab === 'shoot' && <AidBar aiding={aiding} />}
        </aside>
      </ToolStage>
      {tab !== 'units' && <OddityToasts />}
      <ListIntake onFielded={() => choose('units')} />
    </main>
  );
}
