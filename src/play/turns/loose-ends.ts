import { layOut } from '../../game/board/board';
import { decisionsIn, type Game, type PlacedGame } from '../../game/game';
import type { Moment } from '../../game/history/journal';
import type { Tracks } from '../../game/board/miniature';
import { refuse } from '../../game/refusal';
import { findUnit } from '../../game/units/units';
import type { Move, Prompt, Ruleset } from '../../rules/ruleset';
import { OUT_OF_ORDER, UNSETTLED } from '../history/taps';
import { ABOUT_CLEARED } from '../questions/putting-back';
import type { Question } from '../screens/play-state';
import { promptsIn } from './prompts';

/** What the rules have against a step, and the questions that it would leave behind. */
export interface LooseEnds {
  readonly broken: readonly string[];
  readonly open: readonly string[];
}

export const NO_LOOSE_ENDS: LooseEnds = { broken: [], open: [] };

/** Refuses a tap until its player has heard of them. */
export function warnOf({ broken, open }: LooseEnds): void {
  const all = [...broken, ...open];
  if (all.length > 0) refuse(open.length > 0 ? UNSETTLED : OUT_OF_ORDER, all.join('\n'));
}

/** A step's line in the log. */
export function withLooseEnds(text: string, { broken, open }: LooseEnds): string {
  const noted = (heading: string, all: readonly string[]): string[] =>
    all[0] ? [heading, ...all.map((one) => `“${one}”`)] : [];
  return [text, ...noted('Allowed by the players:', broken), ...noted('Left unanswered:', open)].join(' ');
}

/** How things stand before a step. */
export interface Before {
  readonly ruleset: Ruleset;
  readonly game: PlacedGame;
  readonly moment: Moment;
  readonly tracks: Tracks;
}

const isAnsweredBy = ({ controls }: Prompt, made: Move | undefined): boolean =>
  controls.some(({ move }) => move.name === made?.name && move.unit === made.unit);

/** The rules' prompts that would go unanswered if the game became `after`, by a `move` or otherwise. */
export function lapsedPrompts({ ruleset, game, moment, tracks }: Before, after: Game, move?: Move): string[] {
  const open = promptsIn(ruleset, game, moment).filter((prompt) => !isAnsweredBy(prompt, move));
  if (open.length === 0) return [];
  const placed = layOut(decisionsIn(after), { tracks, lastSeen: moment.places }).game;
  const left = new Set(promptsIn(ruleset, placed, moment).map(({ id }) => id));
  return open.flatMap(({ id, text }) => (left.has(id) ? [] : text));
}

/** What the rules have against the units that would be aboard a transport in `after`, and are not yet. */
export const boardingFaults = ({ ruleset, game }: Before, after: Game): string[] =>
  game.units.flatMap((unit) => {
    const transport = unit.aboard ? undefined : findUnit(game, findUnit(after, unit.id)?.aboard);
    return (transport && ruleset.boardingFault?.(game, unit, transport)) ?? [];
  });

/** If the end of a phase decides who holds the objectives: the reasons to doubt the places that it goes by. */
export function doubtsOnObjectives(
  { ruleset, game }: Before,
  after: Game,
  live: boolean,
  questions: () => readonly Question[],
): string[] {
  const endsPhase = after.turn !== game.turn || after.phase !== game.phase;
  const changesHands = game.objectives.some(({ heldBy }, i) => heldBy !== after.objectives[i]?.heldBy);
  if (!endsPhase || !(changesHands || after.turn !== game.turn)) return [];
  const objectives = ruleset.scoreboard?.(game).objectives ?? [];
  if (objectives.length === 0) return [];
  if (!live) return ['The camera does not see the table, so the objectives would go by where the models last stood.'];
  return [
    ...questions()
      .filter(({ models, id }) => models.length > 0 || id === ABOUT_CLEARED.id)
      .map(({ text }) => text),
    ...objectives
      .filter(({ doubtful }) => doubtful)
      .map(({ name, lack, text }) => (lack ? `${name}: ${text}.` : `${name} is too close to call.`)),
  ];
}
