import type { PlacedGame } from '../../game/game';
import { sizeText, type Layout } from '../../game/table/layout';
import { tapeIn } from '../../game/table-rules';
import { TERRAIN_NAMES } from '../../game/table/terrain';
import { modelsOnTable, nameOf, sameSide } from '../../game/units/units';
import { capitalised, plural } from '../../game/words/wording';
import { placingOf } from '../../geometry/boundary';
import type { Piece } from '../../geometry/piece';
import { placements } from '../../geometry/placement';
import { swell } from '../../geometry/region';
import { adviceOn, layoutLayer, PLACEMENT_TONES } from '../../overlay/play/layout-layer';
import type { Layer } from '../../overlay/play/styles';
import type { ProjectedView, Question } from '../screens/play-state';
import type { Ruleset } from '../../rules/ruleset';
import { activeSide } from '../../rules/referee/turn-flow';
import { planningOf } from '../../rules/kit/usual-planning';

/** Compares a fitted layout with the terrain that the camera has `surveyed`, or with the game's if it has found none. */
export function checkLayout(
  game: PlacedGame,
  ruleset: Ruleset,
  layout: Layout,
  surveyed: readonly Piece[],
): { view: ProjectedView; layer: Layer } {
  const { places, extra } = placements(layout.terrain, surveyed.length > 0 ? surveyed : game.terrain);
  const tape = tapeIn(game, ruleset.tape);
  const wrong = places.filter(({ state }) => state !== 'placed');
  const by = surveyed.length > 0 ? 'by the camera' : 'by the game’s terrain, since the camera has found none';
  const otherSize = sizeText(layout.table) !== sizeText(game.table);
  return {
    layer: layoutLayer(game, tape, layout, places, extra),
    view: {
      name: layout.name,
      notes: [
        { text: `In place: ${places.length - wrong.length} of ${plural(places.length, 'piece')}, ${by}.` },
        ...(otherSize
          ? [{ text: `It is for a table of ${sizeText(layout.table)}, so it lies in the middle of this one.` }]
          : []),
        ...wrong.map((place) => ({
          text: `${capitalised(TERRAIN_NAMES[place.wanted.kind])}: ${adviceOn(tape, place)}`,
          tone: PLACEMENT_TONES[place.state],
        })),
        ...(extra.length > 0
          ? [{ text: `Not in the layout: ${plural(extra.length, 'piece')}`, tone: 'vermilion' } as const]
          : []),
      ],
    },
  };
}

export const isDeploying = (ruleset: Ruleset, game: PlacedGame): boolean =>
  game.turn === 1 &&
  game.phase === 0 &&
  activeSide(ruleset, game) === activeSide(ruleset, { ...game, active: undefined }) &&
  !game.units.some(({ activated }) => activated);

/** Inches by which the camera may put a base that is flush with its line over it. */
const OVER_THE_LINE = 0.1;

/** Until the game gets going: the models that are not wholly within a zone of their side. */
export function deploymentWarnings(game: PlacedGame, ruleset: Ruleset): Question[] {
  if (game.zones.length === 0 || !isDeploying(ruleset, game)) return [];
  const { deploysAnywhere } = planningOf(ruleset);
  const outside = game.units.flatMap((unit) => {
    const own = game.zones.filter(({ side }) => side && sameSide({ side }, unit)).map(({ region }) => region);
    if (own.length === 0 || deploysAnywhere(unit)) return [];
    const ground = swell(own, OVER_THE_LINE, 0.01);
    const models = modelsOnTable(unit).filter(
      ({ footprint }) => !ground.some((zone) => placingOf(footprint, zone) === 'inside'),
    );
    return models.length > 0 ? { unit, models } : [];
  });
  if (outside.length === 0) return [];
  // Other zones are another deployment, and are warned about again.
  const id = `deployment-${game.zones.flatMap(({ region }) => region.flat(2)).reduce((sum, at) => sum * 0.97 + at, 0)}-${game.zones[0]!.side}`;
  const units = outside.map(({ unit, models }) => `${nameOf(unit)} (${plural(models.length, 'model')})`);
  return [
    {
      id,
      text: `Not wholly within their zone: ${units.join(', ')}.`,
      models: outside.flatMap(({ models }) => models.map((model) => model.id)),
      buttons: [{ label: 'Deployment is over', command: { type: 'dismiss', question: id } }],
    },
  ];
}
