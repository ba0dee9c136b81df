import type { Board } from '../../game/board/board';
import type { Game, LogEntry } from '../../game/game';
import { boardAt, inLaterInches, type Journal } from '../../game/history/journal';
import { tapeIn } from '../../game/table-rules';
import { TERRAIN_NAMES } from '../../game/table/terrain';
import { changesBetween, NO_CHANGES, type Changes } from '../../game/board/trails';
import { isWipedOut, nameOf, sameSide, sidesOf } from '../../game/units/units';
import { capitalised, plural } from '../../game/words/wording';
import { layOutLabels } from '../../overlay/label-layout';
import { markup, type Markup } from '../../overlay/markup';
import { sideTones, TERRAIN_TONES } from '../../overlay/play/styles';
import { TONES } from '../../overlay/shapes';
import { svgMap } from '../../overlay/svg-map';
import type { Ruleset } from '../../rules/ruleset';
import { natureOf } from '../commands';
import { describeTrails, mapOf } from './frame';
import { opponentsText, resultOf } from './result';
import { timelineOf, type ReplayStep } from './timeline';

const STYLE = markup`
body { max-width: 1100px; margin: 0 auto; padding: 16px; font: 16px/1.45 system-ui, sans-serif; overflow-wrap: anywhere }
:root { color-scheme: light dark }
h2 { margin-top: 2em; border-bottom: 1px solid #8886 }
h3 { margin-bottom: 0.2em }
nav, .sides, .key { display: flex; flex-wrap: wrap; gap: 8px 24px; align-items: start }
table { flex: 1 1 260px; border-collapse: collapse; border-top: 4px solid; margin: 12px 0 }
caption { font-weight: 700; text-align: left }
td, th { padding: 2px 8px 2px 0; text-align: right; border-bottom: 1px solid #8883 }
td:first-child, th:first-child { text-align: left }
figure { margin: 0; break-inside: avoid }
svg { display: block; width: 100%; border-radius: 6px }
ul { margin: 0; padding-left: 20px }
small, figcaption, header p { opacity: 0.75 }
small { display: block }
.score { font-size: 1.4em; font-weight: 700 }
.key i { display: inline-block; width: 0.8em; height: 0.8em; margin-right: 6px; border: 1px solid #888 }
`;

/** To say who goes first is still setting up. */
const isPlay = ({ entry, before, after, inferred }: ReplayStep): boolean =>
  !!inferred || (natureOf(entry) === 'play' && before.game.first === after.game.first);

/** The last step before play began. Where a turn is all one phase, the moves before its first action are a part of it. */
function deploymentIn(steps: readonly ReplayStep[], { flow }: Ruleset): ReplayStep {
  const first = steps.findIndex(isPlay);
  if (first < 0) return steps.at(-1)!;
  return steps.slice(0, first).findLast(({ entry }) => flow.phases.length > 1 || entry?.kind !== 'table')!;
}

/** The board that the moves between two steps are measured from. A model that was put back to before then starts anew. */
function startOfMoves(journal: Journal, steps: readonly ReplayStep[], from: ReplayStep, until: ReplayStep): Board {
  const boardOf = ({ after, entries }: ReplayStep): Board =>
    boardAt(inLaterInches(after, journal.entries.slice(entries, until.entries)));
  const start = boardOf(from);
  const miniatures = new Map(start.miniatures);
  for (const step of steps.slice(steps.indexOf(from) + 1, steps.indexOf(until) + 1)) {
    const putBack = natureOf(step.entry) === 'rebinding' && step.entry?.putBack;
    if (!putBack || putBack.to >= from.entries) continue;
    const board = boardOf(step);
    const models = board.game.units.filter(({ id }) => (putBack.unit ?? id) === id).flatMap((unit) => unit.models);
    for (const { id } of models) miniatures.set(id, board.miniatures.get(id)!);
  }
  return { ...start, miniatures };
}

function sideTable(game: Game, side: string): Markup {
  const rows = game.units
    .filter((unit) => sameSide(unit, { side }))
    .map((unit) => {
      const name = isWipedOut(unit) ? markup`<s>${nameOf(unit)}</s>` : nameOf(unit);
      const left = unit.models.length + (unit.waiting?.length ?? 0);
      return markup`<tr><td>${name}</td><td>${left}</td><td>${unit.losses ?? 0}</td></tr>\n`;
    });
  return markup`<table style="border-color: ${TONES[sideTones(game)(side)]}"><caption>${capitalised(side)}</caption>
<tr><th>Unit</th><th>Left</th><th>Lost</th></tr>\n${rows}</table>`;
}

function keyOf({ terrain }: Game): Markup {
  const kinds = [...new Set(terrain.map(({ kind }) => kind))].map(
    (kind) => markup`<span><i style="background: ${TONES[TERRAIN_TONES[kind]]}"></i>${TERRAIN_NAMES[kind]}</span>`,
  );
  return markup`<p class="key">${kinds}<span>★ leader</span><span>◌→ move</span><span>✕ casualty</span></p>`;
}

function logOf(lines: readonly LogEntry[]): Markup[] {
  const runs: LogEntry[][] = [];
  for (const line of lines) {
    if (runs.at(-1)?.[0]!.phase === line.phase) runs.at(-1)!.push(line);
    else runs.push([line]);
  }
  const item = ({ text, detail }: LogEntry): Markup =>
    markup`<li>${text}${detail !== undefined && markup`<small>${detail}</small>`}</li>\n`;
  return runs.map((run) => markup`<h3>${run[0]!.phase}</h3><ul>\n${run.map(item)}</ul>`);
}

function figureOf(board: Board, ruleset: Ruleset, changes: Changes, title: string): Markup {
  const fallen = changes.fallen.length > 0 && `Crosses mark the ${plural(changes.fallen.length, 'model')} that fell.`;
  const caption = [`${title}.`, describeTrails(changes, tapeIn(board.game, ruleset.tape)), fallen]
    .filter(Boolean)
    .join(' ');
  const [{ table }, { shapes, clear }] = [board.game, mapOf(board, ruleset, changes)];
  const map = svgMap(table, layOutLabels(shapes, clear, table), title);
  return markup`<figure>${map}<figcaption>${caption}</figcaption></figure>`;
}

/** A battle as one HTML page that needs nothing else: both forces, and a map and the log for each turn. */
export function battlePage(journal: Journal, ruleset: Ruleset): string {
  const { steps } = timelineOf(journal);
  const { game } = steps.at(-1)!.after;
  const { round } = ruleset.flow;
  const deployment = deploymentIn(steps, ruleset);
  const fromStart = deployment.after.game.turn === 1 && deployment !== steps.at(-1);

  const recorded = [...game.log, ...steps.map(({ after }) => after.game)].map(({ turn }) => turn);
  const turns = [...new Set(recorded)].filter((turn) => turn <= game.turn).sort((a, b) => a - b);
  let before = deployment;
  const setUp = new Set(fromStart ? deployment.after.game.log : []);
  const opening =
    fromStart &&
    markup`<h2>Deployment</h2>${figureOf(boardAt(deployment.after), ruleset, NO_CHANGES, 'Before play began')}
<details><summary>How the table was set up</summary>${logOf([...setUp])}</details>`;
  const sections = turns.map((turn) => {
    const own = steps.filter(({ after }) => after.game.turn === turn);
    // A game that has just been opened may have none of its models on the table.
    const last = own.findLast(({ entry }) => !entry?.replaced) ?? own.at(-1);
    const board = last && boardAt(last.after);
    const title = `${turn < game.turn ? 'The end of' : 'The last position in'} ${round.toLowerCase()} ${turn}`;
    const figure = board
      ? figureOf(board, ruleset, changesBetween(startOfMoves(journal, steps, before, last), board), title)
      : markup`<p>The saved game does not say where the models stood.</p>`;
    before = last ?? before;
    const log = logOf(game.log.filter((line) => line.turn === turn && !setUp.has(line)));
    return markup`<section id="turn-${turn}"><h2>${round} ${turn}</h2>\n${figure}\n${log}</section>\n`;
  });

  const { game: placed } = boardAt(steps.at(-1)!.after);
  const [result, scoreboard] = [resultOf(placed, ruleset), ruleset.scoreboard?.(placed)];
  const title = opponentsText(result) || 'A battle';
  const scores = scoreboard?.sides.map(({ side, score }) => `${capitalised(side)} ${score}`).join(', ');
  const [begun, { width, depth }] = [journal.entries[0]?.at, game.table];
  const facts = [
    ruleset.name,
    begun && new Date(begun).toLocaleDateString('en-GB', { dateStyle: 'long' }),
    plural(game.turn, round.toLowerCase()),
    `${width} × ${depth} in`,
  ];
  const held = game.objectives.map(({ name, heldBy }) => heldBy && `${capitalised(heldBy)} holds ${name}.`);
  return markup`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<style>${STYLE}</style>
<header><h1>${title}</h1><p>${facts.filter(Boolean).join(' · ')}</p></header>
${scoreboard && markup`<p class="score">Final score: ${scores} (${scoreboard.unit})</p>`}
<nav>${turns.map((turn) => markup`<a href="#turn-${turn}">${round} ${turn}</a>`)}</nav>
<div class="sides">${sidesOf(game).map((side) => sideTable(game, side))}</div>
<p>${held.filter(Boolean).join(' ')}</p>
${keyOf(game)}
${opening}
${sections}</html>
`.source;
}
