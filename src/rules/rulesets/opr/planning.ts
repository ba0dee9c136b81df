import type { PlacedGame, PlacedUnit } from '../../../game/game';
import type { Hindrance } from '../../../geometry/route/going';
import { outlookPast, viewshed } from '../../../geometry/sight';
import { basesOf, IMPASSABLE, obstructionsOf, PASSABLE, ruledOn } from '../../kit/hindrances';
import { unitHas } from '../../kit/keywords';
import type { Arrival, Pace, Seen } from '../../planning';
import type { Planning, Verdict } from '../../ruleset';
import { hasAmbush } from './effects';
import { screensBut } from './perimeters';
import { AMBUSH, APART, DIFFICULT_CAP, ignoresDifficult, keepOffOf, movesOf } from './positions';
import { fieldOf, groundOf } from './terrain';
import type { Facts } from './verdict';

/** Inches. A model steps over the first, climbs the second, and goes round anything higher. */
const STEP = 1;
const CLIMB = 3;

function paces(_game: PlacedGame, unit: PlacedUnit): Pace[] {
  const { advance, rush, charge } = movesOf(unit);
  return [
    { name: 'Advance', inches: advance, keepsOff: APART },
    { name: 'Rush', inches: rush, keepsOff: APART, forgoesShot: true },
    { name: 'Charge', inches: charge, forgoesShot: true },
  ];
}

function hindrances(game: PlacedGame, unit: PlacedUnit): Hindrance[] {
  if (unitHas(unit, 'flying')) return [];
  const difficult = ignoresDifficult(unit) ? [] : groundOf(game).difficult;
  const terrain = game.terrain.flatMap(
    (piece): Hindrance[] =>
      ruledOn(piece) ?? [
        ...difficult.filter((prism) => prism.piece === piece).map(({ region }) => ({ region, cap: DIFFICULT_CAP })),
        ...obstructionsOf(game, piece)
          .filter(({ rise }) => rise > STEP)
          .map(({ region, rise }) => (rise <= CLIMB ? { region, climb: rise } : { region })),
      ],
  );
  return [...terrain, ...basesOf(game.units.filter(({ id }) => id !== unit.id))];
}

function sight(game: PlacedGame, unit: PlacedUnit): Seen[] {
  const field = fieldOf(game);
  return [
    {
      name: 'In line of sight',
      sees: viewshed(field.fighters(unit), outlookPast(field.scene, screensBut(game, unit))),
    },
  ];
}

function arrivals({ turn }: PlacedGame, unit: PlacedUnit): Arrival[] {
  const early = turn < AMBUSH.round ? `Ambush is from round ${AMBUSH.round}.` : undefined;
  const barred = hasAmbush(unit) ? early : 'It does not have Ambush.';
  return [{ name: 'Ambush', barred, keepsOff: (enemy, model) => keepOffOf(enemy, { model }) }];
}

export const PLANNING: Planning = {
  settings: [],
  traits: [PASSABLE, IMPASSABLE],
  paces,
  hindrances,
  climbsFreely: (unit) => unitHas(unit, 'flying'),
  threats: (_game, unit) => [{ name: 'Charge', inches: movesOf(unit).charge }],
  sees: ({ facts }: Verdict<Facts>) => facts.seenBy > 0,
  charge: (_game, _charger, _target, { facts }: Verdict<Facts>) => (facts.mayCharge ? 'Charge reaches' : undefined),
  sight,
  arrivals,
  deploysAnywhere: (unit) => unitHas(unit, 'scout'),
};
