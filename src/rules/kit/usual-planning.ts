import { heightOf } from '../../game/army/loadout';
import type { PlacedGame, PlacedUnit } from '../../game/game';
import { settingOf } from '../../game/settings';
import { enemiesOf, modelsOnTable } from '../../game/units/units';
import type { Hindrance } from '../../geometry/route/going';
import { buildScene, placeBody, viewshed } from '../../geometry/sight';
import { EXACT_INCHES, reaches } from '../../geometry/tape';
import type { TerrainKind } from '../../geometry/terrain';
import type { Arrival, Seen } from '../planning';
import type { Planning, Ruleset, Trait } from '../ruleset';
import { basesOf, hasHull, IMPASSABLE, obstructionsOf, PASSABLE, ruledOn } from './hindrances';
import { houseRules } from './settings';

const RULES = houseRules({
  difficultCost: {
    kind: 'number',
    group: 'Moving through terrain',
    label: 'An inch of difficult ground costs',
    help: 'Woods and rough ground, unless the Table tab says otherwise of a piece. 1 makes them open.',
    default: 2,
    min: 1,
    max: 6,
  },
  stepHeight: {
    kind: 'number',
    group: 'Moving through terrain',
    label: 'Models step over walls up to (in)',
    help: 'They go round a higher wall. Climbing a building costs its height, and a hull cannot.',
    default: 1.5,
    min: 0,
    max: 24,
  },
  reserveEdge: {
    kind: 'number',
    group: 'Reserves',
    label: 'Arrive within this of a table edge (in)',
    help: '0 is anywhere.',
    default: 6,
    min: 0,
    max: 100,
  },
  reserveGap: {
    kind: 'number',
    group: 'Reserves',
    label: 'Arrive more than this from enemies (in)',
    default: 9,
    min: 0,
    max: 100,
  },
});

const DIFFICULT: Trait = { key: 'difficult', label: 'Difficult', group: PASSABLE.group };
const DIFFICULT_KINDS: readonly TerrainKind[] = ['woods', 'rough'];

function hindrances(game: PlacedGame, unit: PlacedUnit): Hindrance[] {
  const [factor, step] = [settingOf(game, RULES.difficultCost), settingOf(game, RULES.stepHeight)];
  const terrain = game.terrain.flatMap((piece): Hindrance[] => {
    const { kind, footprint: region, traits } = piece;
    const slow = factor > 1 && (traits.includes(DIFFICULT.key) || DIFFICULT_KINDS.includes(kind));
    const built = obstructionsOf(game, piece)
      .filter(({ rise }) => rise > step)
      .map(({ region, rise, standable }) => (standable && !hasHull(unit) ? { region, climb: rise } : { region }));
    return ruledOn(piece) ?? (slow ? [{ region, factor }, ...built] : built);
  });
  return [...terrain, ...basesOf(enemiesOf(game, unit))];
}

function sight(game: PlacedGame, unit: PlacedUnit): Seen[] {
  const scene = buildScene(game.terrain);
  const bodies = modelsOnTable(unit).map((model) => placeBody(scene, { ...model, height: heightOf(unit, model) }));
  const obstacles = scene.obstacles.filter(({ effect }) => effect === 'solid');
  return [{ name: 'In sight', sees: viewshed(bodies, { floors: scene.prisms, obstacles }) }];
}

const arrivals = (game: PlacedGame): Arrival[] => [
  {
    name: 'From reserve',
    keepsOff: () => settingOf(game, RULES.reserveGap),
    nearEdge: settingOf(game, RULES.reserveEdge) || undefined,
  },
];

/** A ruleset's planning. Where it says nothing, house rules decide, and only solids block sight. */
export function planningOf(ruleset: Ruleset): Planning {
  const paces: Planning['paces'] =
    ruleset.planning?.paces ??
    ((game, unit) => {
      const inches = ruleset.reach(game, unit);
      return inches ? [{ name: 'Move', inches }] : [];
    });
  return {
    settings: Object.values(RULES),
    traits: [PASSABLE, DIFFICULT, IMPASSABLE],
    paces,
    hindrances,
    climbsFreely: () => false,
    threats: paces,
    sees: ({ outcome }) => outcome !== 'unseen',
    charge(game, charger, _target, { gap: { distance } }) {
      const [pace] = paces(game, charger);
      return pace && reaches(EXACT_INCHES, distance, pace.inches) ? 'Its move reaches' : undefined;
    },
    sight,
    arrivals,
    deploysAnywhere: () => false,
    ...ruleset.planning,
  };
}
