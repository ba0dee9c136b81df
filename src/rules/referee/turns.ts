import { bodiesOf, layTape } from '../../game/board/measuring';
import type { SettingValue } from '../../game/fields';
import type { Game, PlacedGame, Step, PlacedUnit } from '../../game/game';
import type { UnitId } from '../../game/ids';
import { refuse } from '../../game/refusal';
import { TAPE, overrideOf, withOverride } from '../../game/overrides';
import { faultIn } from '../../game/settings';
import { tapeIn } from '../../game/table-rules';
import { enemiesOf, findUnit, isOnTable, isWipedOut, nameOf } from '../../game/units/units';
import { unitWord, exactWords, limitWords } from '../../game/words/lengths';
import { houseRulesOf } from './house-rules';
import type { Move, Ruleset, Verdict } from '../ruleset';
import { opponents } from '../kit/shooting';
import { sideToPlay } from './turn-flow';

/** One verdict for each enemy unit on the table. */
export function verdictsFor<Facts extends object>(
  ruleset: Ruleset<Facts>,
  game: PlacedGame,
  shooter: PlacedUnit,
): Verdict<Facts>[] {
  return isOnTable(shooter) ? enemiesOf(game, shooter).map((target) => ruleset.verdict(game, shooter, target)) : [];
}

/** The game after a step, with the step in its log. */
export function logged(ruleset: Ruleset, { game, text, detail, inputs }: Step): Game {
  const phase = ruleset.flow.phases[game.phase] ?? '';
  const side = ruleset.flow.order === 'side-by-side' && { side: sideToPlay(game) };
  return {
    ...game,
    log: [...game.log, { turn: game.turn, ...side, phase, text, detail, inputs }],
  };
}

export function makeMove(ruleset: Ruleset, game: PlacedGame, move: Move): Step {
  if (!Object.hasOwn(ruleset.moves, move.name)) refuse('no-such-move', `${ruleset.name} has no move "${move.name}".`);
  const unit = findUnit(game, move.unit);
  if (unit && isWipedOut(unit)) refuse('off-table', `${nameOf(unit)} is wiped out.`);
  return ruleset.moves[move.name]!(game, move);
}

export function changeSetting(ruleset: Ruleset, game: PlacedGame, key: string, value: SettingValue): Step {
  const setting = houseRulesOf(ruleset).find((one) => one.key === key);
  if (!setting) refuse('no-such-setting', `${ruleset.name} has no house rule "${key}".`);
  const fault = faultIn(setting, value);
  if (fault) refuse('bad-setting', `${setting.label} ${fault}.`);
  const { [key]: _before, ...others } = game.settings;
  const choice = setting.kind === 'choice' ? setting.choices.find((one) => one.value === value)?.label : undefined;
  const shown = choice ?? (typeof value === 'boolean' ? (value ? 'on' : 'off') : value);
  return {
    game: { ...game, settings: value === setting.default ? others : { ...others, [key]: value } },
    text: `House rule: ${setting.label}: ${shown}.`,
  };
}

/** Takes a tape's reading of the line in doubt, or else of the shortest one; without `inches`, forgets it. */
export function enterTape(ruleset: Ruleset, game: PlacedGame, unit: UnitId, target: UnitId, inches?: number): Step {
  const units = opponents(game, { name: TAPE, unit, target });
  const pair = units.map(nameOf).join(' to ');
  if (inches === undefined) {
    return { game: withOverride(game, TAPE, units), text: `The camera measures from ${pair} again.` };
  }
  const tape = tapeIn(game, ruleset.tape);
  const diagonal = Math.hypot(game.table.width, game.table.depth);
  if (inches > diagonal) {
    const table = `the table, which is ${limitWords(tape, Number(diagonal.toFixed(1)))} from corner to corner`;
    const unit = unitWord(tape);
    refuse('too-long', `${limitWords(tape, inches)} is longer than ${table}. Is the reading in ${unit}?`);
  }
  const { closeCall, gap } = ruleset.verdict(game, ...units);
  const earlier = overrideOf(game, TAPE, units);
  const isOwnLine = closeCall && closeCall.distance !== gap.distance;
  // A second reading corrects the first, so it is of the same line.
  const models = isOwnLine ? [...closeCall.models] : (earlier?.models ?? []);
  const [from, to] = units.map((one) =>
    bodiesOf(game, one).filter(({ model }) => !models[0] || models.includes(model.id)),
  );
  const camera = from![0] && to![0] ? layTape(ruleset.tape, from!, to!) : gap;
  // A line that the rules measure in some other way, as from above, is not measured again.
  const isAsLaid = !isOwnLine || earlier !== undefined || Math.abs(camera.distance - closeCall.distance) < 0.01;
  const line = isAsLaid ? camera : closeCall;
  return {
    game: withOverride(game, TAPE, units, { value: inches, measured: line.distance, ...(isAsLaid && { models }) }),
    text: `The tape gives ${limitWords(tape, inches)} from ${pair} (the camera had ${exactWords(tape, line)}).`,
  };
}
