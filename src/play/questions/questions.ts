import type { Board } from '../../game/board/board';
import type { PlacedUnit } from '../../game/game';
import type { ModelId } from '../../game/ids';
import type { Moment } from '../../game/history/journal';
import { askAbout, openRoles } from '../../game/units/roles';
import { nameOf } from '../../game/units/units';
import type { Aiming } from '../../overlay/play/verdict-layer';
import type { Ruleset } from '../../rules/ruleset';
import type { Attention } from '../screens/attention';
import { NO_LIKENESSES, type Likenesses } from '../units/likeness';
import { newcomersOn, type Newcomers } from '../units/newcomers';
import { promptsIn } from '../turns/prompts';
import { buttonFor, type Draft } from './draft';
import { aboutNewcomers } from './joining';
import { aboutLeaderDoubt, aboutNewLeader } from './leaders';
import { aboutForeignLists } from './lists';
import { aboutMissing } from './places';

export interface Asking {
  readonly board: Board;
  readonly moment: Moment;
  readonly attention: Pick<Attention, 'unit' | 'doubts' | 'passedOver' | 'arrivals'>;
  readonly ruleset: Ruleset;
  /** False while positions may be out of date. */
  readonly live: boolean;
  readonly likenesses?: Likenesses;
  /** The miniatures that may still be in a player's hand. */
  readonly unsettled?: ReadonlySet<ModelId>;
}

function aboutRole(unit: PlacedUnit): Draft[] {
  return openRoles(unit)
    .slice(0, 1)
    .map((role) => ({
      id: `role-${unit.id}-${role.name}`,
      text: `${askAbout(role, nameOf(unit))}, under Game, Armies.`,
      buttons: [{ label: 'Skip', command: { type: 'skip-role', unit: unit.id, name: role.name } }],
      models: [],
    }));
}

/** A unit is asked about as a whole, and not while newcomers could be all that it misses. */
function aboutAllMissing({ board: { game }, ruleset, unsettled }: Asking, newcomers: readonly Newcomers[]): Draft[] {
  return game.units.flatMap((unit) => {
    const gone = unit.models.filter(({ missing }) => missing);
    const found = newcomers.filter(({ units }) => units.includes(unit)).flatMap(({ models }) => models);
    const isAsked = gone.length > found.length && gone.some(({ id }) => !unsettled?.has(id));
    return isAsked ? aboutMissing(game, ruleset, unit, gone) : [];
  });
}

/**
 * What the app needs the players to settle. What the camera raised is not asked while its picture is stale. `aiming` has
 * the verdicts as the ruleset gave them.
 */
export function questionsFor(asking: Asking, aiming: Aiming | undefined): Draft[] {
  const { board, moment, attention, ruleset, live, likenesses = NO_LIKENESSES, unsettled } = asking;
  const { game } = board;
  const prompts = promptsIn(ruleset, game, moment).map(({ id, text, controls }): Draft => {
    return { id, text, buttons: controls.map(buttonFor), models: [] };
  });
  const fromRules = [...prompts, ...aboutForeignLists(game, ruleset)];
  if (!live) return fromRules;
  const areSettled = (models: readonly ModelId[]): boolean => !models.some((id) => unsettled?.has(id));
  const aboutLeaders = (): Draft[] => [
    ...game.units.flatMap(aboutNewLeader),
    ...attention.doubts.flatMap((doubt) =>
      aiming && areSettled(doubt.candidates) ? aboutLeaderDoubt(game, ruleset, aiming, doubt) : [],
    ),
  ];
  const { unit: selected, passedOver, arrivals } = attention;
  const newcomers = newcomersOn(board, { ruleset, likenesses, selected, passedOver, arrivals });
  return [
    ...fromRules,
    ...aboutAllMissing(asking, newcomers),
    ...(ruleset.usesLeaders ? aboutLeaders() : []),
    // Those of a list builder's unit wait until it is selected.
    ...game.units.filter((unit) => !unit.game).flatMap(aboutRole),
    ...aboutNewcomers(board, newcomers).filter(({ models }) => areSettled(models)),
  ];
}
