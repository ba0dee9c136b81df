import type { PlacedGame, PlacedUnit, Step } from '../../game/game';
import { overrideOf, withOverride } from '../../game/overrides';
import { changeUnit, nameOf, unitById } from '../../game/units/units';
import { COVER, SIGHT } from './encounter';
import type { Control, Move, Verdict } from '../ruleset';
import { choiceOf, groundsOf, isSwitchedOn, opponents } from './shooting';

const RULINGS = {
  [SIGHT]: { group: 'Sight', camera: 'Camera', yes: 'Seen', no: 'Not seen' },
  [COVER]: { group: 'Cover', camera: 'Camera', yes: 'In cover', no: 'No cover' },
};
const ANSWERS = ['camera', 'yes', 'no'] as const;
const KINDS = [SIGHT, COVER] as const;

const rule = (kind: (typeof KINDS)[number]) => (game: PlacedGame, move: Move) => {
  const [units, value] = [opponents(game, move), choiceOf(move, ANSWERS)];
  const said =
    value === 'camera' ? 'the camera decides again' : `the players say ${RULINGS[kind][value].toLowerCase()}`;
  return {
    game: withOverride(game, kind, units, value === 'camera' ? undefined : { value }),
    text: `${RULINGS[kind].group}, from ${units.map(nameOf).join(' to ')}: ${said}.`,
  };
};

/** The moves by which players overrule the camera on sight and cover, until a model of either unit moves. */
export const RULING_MOVES = { [SIGHT]: rule(SIGHT), [COVER]: rule(COVER) };

export const rulingControls = (game: PlacedGame, shooter: PlacedUnit, { unit: target }: Verdict): Control[] =>
  KINDS.flatMap((kind) => {
    const set = overrideOf(game, kind, [shooter, unitById(game, target)])?.value ?? 'camera';
    return ANSWERS.map((value): Control => {
      const move = { name: kind, unit: shooter.id, target, value };
      return { label: RULINGS[kind][value], group: RULINGS[kind].group, move, active: value === set, weight: 'rare' };
    });
  });

export const withState = (game: PlacedGame, unit: PlacedUnit, change: object): PlacedGame =>
  changeUnit(game, unit.id, ({ state }) => ({ state: { ...state, ...change } }));

/** A move that switches one word of a unit's state. The log has the unit's name, then `on` or `off`. */
export const switchMove =
  (key: string, on: string, off: string, alsoWhenOn: object = {}) =>
  (game: PlacedGame, move: Move): Step => {
    const unit = unitById(game, move.unit);
    return isSwitchedOn(move)
      ? { game: withState(game, unit, { ...alsoWhenOn, [key]: true }), text: `${nameOf(unit)} ${on}.` }
      : { game: withState(game, unit, { [key]: undefined }), text: `${nameOf(unit)} ${off}.` };
  };

/** What the log keeps of a verdict, with each weapon's count. */
export const detailedGrounds = (verdict: Verdict): Pick<Step, 'detail' | 'inputs'> => ({
  ...groundsOf(verdict),
  detail: [verdict.reason, ...(verdict.details ?? []).map(({ label, text }) => `${label}: ${text}.`)].join(' '),
});

/** Notes a target in a unit's state. A second tap changes nothing, and so is not logged again. */
export const withTarget = (known: readonly string[] = [], target: PlacedUnit): string[] => [
  ...new Set([...known, target.id]),
];
