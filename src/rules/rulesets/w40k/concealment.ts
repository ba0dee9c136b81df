import type { PlacedGame, PlacedUnit } from '../../../game/game';
import { settingOf } from '../../../game/settings';
import { nameOf, sameSide } from '../../../game/units/units';
import type { Fighter } from '../../kit/battlefield';
import { hasKeyword, keywordListsOf, modelHas, unitHas } from '../../kit/keywords';
import { couldShoot, unknownShot } from '../../kit/shots';
import { sideToPlay } from '../../referee/turn-flow';
import type { Control, Unknown } from '../../ruleset';
import { RULES } from './settings';
import { PHASES, stateOf } from './state';
import { fieldOf, groundOf, type Area } from './terrain';

const ON_FOOT = ['infantry', 'beasts', 'beast', 'swarm'];
export const LARGE = ['monster', 'vehicle'];
const LONE_OPERATIVE = 12;

const isOnFoot = (unit: PlacedUnit, { model }: Fighter): boolean => ON_FOOT.some((word) => modelHas(unit, model, word));

/** It has cover wherever the shot comes from. */
export const isSheltered = (game: PlacedGame, unit: PlacedUnit, fighter: Fighter): boolean =>
  groundOf(game).areasHolding(fighter).length > 0 && isOnFoot(unit, fighter);

export const hidesModels = (game: PlacedGame, { category }: Area): boolean =>
  category === 'dense' || (category === 'light' && settingOf(game, RULES.hiddenInLight));

export function hiddenModelsOf(game: PlacedGame, unit: PlacedUnit): Fighter[] {
  const { fired, firedLastTurn } = stateOf(unit);
  if (fired || firedLastTurn) return [];
  const ground = groundOf(game);
  const isScreened = (fighter: Fighter): boolean =>
    ground.areasHolding(fighter).some((area) => hidesModels(game, area));
  return fieldOf(game)
    .fighters(unit)
    .filter((fighter) => isScreened(fighter) && isOnFoot(unit, fighter));
}

/** How near a model must be to see a Lone Operative; undefined for any other unit. */
export function loneLimitOf(unit: PlacedUnit): number | undefined {
  if (!unit.models[0] || !unitHas(unit, 'loneoperative')) return undefined;
  const given = keywordListsOf(unit, unit.models[0])
    .flatMap(({ rules = [] }) => rules)
    .flatMap((rule) => /^lone\W*operative\D*(\d+(?:\.\d+)?)/i.exec(rule)?.[1] ?? []);
  return Number(given[0] ?? LONE_OPERATIVE);
}

/** Many lists give no keywords, and in a terrain area it matters whether a unit is Infantry. */
export function needsKeyword(game: PlacedGame, unit: PlacedUnit): boolean {
  if ([...ON_FOOT, ...LARGE, 'mounted', 'fortification'].some((word) => hasKeyword(unit, word))) return false;
  const ground = groundOf(game);
  return fieldOf(game)
    .fighters(unit)
    .some((fighter) => ground.areasHolding(fighter).length > 0);
}

/** How near a model must be to see a Hidden one that dense terrain hides a part of. */
export const goneToGroundRange = (game: PlacedGame): number =>
  Math.max(0, settingOf(game, RULES.detectionRange) - settingOf(game, RULES.goneToGround));

export const TYPES = ['Infantry', 'Mounted', 'Monster', 'Vehicle'] as const;

export const typeControls = (unit: PlacedUnit): Control[] =>
  TYPES.map((value) => ({ label: value, move: { name: 'keyword', unit: unit.id, value } }));

/** Infantry in terrain may be Hidden, and nothing else is. */
export function unknownType(game: PlacedGame, target: PlacedUnit): Unknown[] {
  if (target.complete || !needsKeyword(game, target)) return [];
  const doubt = {
    tag: 'Infantry?',
    headline: 'Hidden, if it is Infantry',
    text: `The list does not say what ${nameOf(target)} is, and Infantry would be Hidden there.`,
    controls: typeControls(target),
  };
  return [{ extremes: [{ ...target, rules: [...(target.rules ?? []), 'Infantry'] }], doubt }];
}

/** A unit that has shot is not Hidden. */
export function unknownShots(game: PlacedGame, target: PlacedUnit): Unknown[] {
  const { fired, firedLastTurn, mayHaveFired } = stateOf(target);
  if (hiddenModelsOf(game, target).length === 0) return [];
  if (mayHaveFired && firedLastTurn === undefined)
    return [unknownShot(target, 'last turn', 'fired-last-turn', { firedLastTurn: true })];
  const hasHadItsChance = sameSide(target, { side: sideToPlay(game) }) && game.phase >= PHASES.indexOf('Shooting');
  return hasHadItsChance && fired === undefined && couldShoot(target)
    ? [unknownShot(target, 'this turn', 'fired', { fired: true })]
    : [];
}
