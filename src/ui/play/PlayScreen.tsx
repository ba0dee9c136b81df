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
import { canPlay, tabOf, type Page } from './pages';
import { GamePanel } from './panels/GamePanel';
import { Inferred } from './panels/Inferred';
import { LogPanel } from './panels/LogPanel';
import { Tabs } from './panels/Tabs';
import { TurnBar } from './panels/TurnBar';
import './play.css';
import { RulerTool } from './ruler/RulerTool';
import { ShootTool } from './shoot/ShootTool';
import { Selecting } from './shoot/taps';
import { ToolPanel } from './tools/ToolPanel';
import { ToolStage } from './tools/ToolStage';
import { UnitsTool } from './units/UnitsTool';
import { isDeployed, usePlay } from './use-play';

/** The game, for the host and for the players' phones alike. */
export function PlayScreen(): ReactNode {
  const hasSelection = usePlay(({ selection }) => selection !== undefined);
  const [page, setPage] = useState<Page>(() => (canPlay(now().play) ? 'verdicts' : 'armies'));
  const aiding = useAid();
  const { view, aid } = aiding;

  const choose = (next: Page): void => {
    // Rings and sight lines would be in the way of a lasso, or of the zones.
    if ((next === 'armies' || next === 'layouts') && hasSelection) void send({ type: 'select' });
    setPage(next);
  };
  const cycle = (by: number): void => {
    const { units, selection } = now().play;
    const deployed = units.filter(isDeployed);
    const at = deployed.findIndex(({ id }) => id === selection?.unit);
    setPage('verdicts');
    void send({ type: 'select', unit: deployed.at((Math.max(at, by < 0 ? 0 : -1) + by) % deployed.length)?.id });
  };
  const goBack = (): void => {
    if (page === 'ruler' || page === 'score') setPage('verdicts');
    else if (view) aiding.ask(undefined);
    else void send({ type: 'select' });
  };
  useShortcut(']', 'Select the next unit', () => cycle(1));
  useShortcut('[', 'Select the unit before', () => cycle(-1));
  useShortcut('Escape', 'Close the ruler, the score or the aid, or deselect', goBack);

  const hasDock = page === 'score' || (page === 'verdicts' && !view);
  const whileSelecting = (panel: ReactNode): ReactNode => (
    <ToolPanel key={page}>
      <Selecting />
      {panel}
    </ToolPanel>
  );
  const tools: Record<Page, ReactNode> = {
    verdicts: view && aid ? <AidTool key={aid.kind} {...{ view, aid, aiding }} /> : <ShootTool goTo={setPage} />,
    score: <ShootTool showsScore goTo={setPage} />,
    ruler: <RulerTool />,
    table: <FixTool />,
    armies: <UnitsTool goTo={setPage} />,
    log: whileSelecting(<LogPanel onPlay={() => setPage('verdicts')} />),
    layouts: <LayoutTool />,
    rules: whileSelecting(<GamePanel goTo={setPage} />),
  };
  return (
    <main className="screen play" data-aiming={(hasSelection || view !== undefined) && page !== 'table'}>
      <ToolStage>
        <aside className="panel">
          <TurnBar />
          <Tabs page={page} showsQuestions={hasDock} onChoose={choose} />
          {tools[page]}
          {!hasDock && <Inferred />}
          {tabOf(page) === 'Playing' && <AidBar aiding={aiding} isRuling={page === 'ruler'} goTo={setPage} />}
        </aside>
      </ToolStage>
      {page !== 'armies' && <OddityToasts />}
      <ListIntake onFielded={() => choose('armies')} />
    </main>
  );
}
