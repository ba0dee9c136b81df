import type { PlacedGame } from '../../../game/game';
import { capitalised } from '../../../game/words/wording';
import { distanceToBoundary } from '../../../geometry/boundary';
import { RANGE_SLACK } from '../../../geometry/distance';
import { memoised } from '../../../geometry/memoised';
import { circleGap } from '../../../geometry/nearest';
import { isBlock, type Piece } from '../../../geometry/piece';
import { polygonCentroid } from '../../../geometry/polygon';
import {
  DEFAULT_EFFECTS,
  isOver,
  prismOf,
  screenOf,
  type Body,
  type Prism,
  type Screen,
} from '../../../geometry/sight';
import { battlefieldOf, type Battlefield } from '../../kit/battlefield';
import type { Trait } from '../../ruleset';

/** Thinnest first. */
export const CATEGORIES = ['exposed', 'light', 'dense'] as const;
export type Category = (typeof CATEGORIES)[number];

export const TRAITS: readonly Trait[] = CATEGORIES.map((key) => ({ key, label: capitalised(key), group: 'Category' }));

/** A terrain area. Its prism has no top. */
export interface Area {
  readonly piece: Piece;
  readonly category: Category;
  readonly prism: Prism;
}

export interface Ground {
  readonly areas: readonly Area[];
  /** The solids, and the light and dense areas. */
  readonly screens: readonly Screen[];
  /** Those of them that are dense terrain. */
  readonly denseScreens: readonly Screen[];
  areasHolding(body: Body): readonly Area[];
}

export const LOW_WALL = 2;
export const TUCKED_IN = 0.25;

const effectOf = (_game: PlacedGame, { kind }: Piece) => DEFAULT_EFFECTS[kind];
export const fieldOf = (game: PlacedGame): Battlefield => battlefieldOf(game, effectOf);

function categoryOf({ kind, traits, height }: Piece): Category {
  const usual = kind === 'rough' ? 'exposed' : kind === 'wall' && height <= LOW_WALL ? 'light' : 'dense';
  return CATEGORIES.find((category) => traits.includes(category)) ?? usual;
}

/** `slack` inches are given to the model, or taken from it. */
export function isWithinArea(body: Body, area: Area, slack = 0): boolean {
  const { piece, prism } = area;
  const reach = (piece.kind === 'wall' ? TUCKED_IN : 0) + slack + RANGE_SLACK;
  if (circleGap(body, prism) > Math.max(0, reach)) return false;
  if (isOver(prism, body.center)) return true;
  if (piece.kind === 'building') return false;
  if (reach < 0 && body.footprint.shape === 'round') {
    return distanceToBoundary({ ...body.footprint, diameterMm: 0 }, prism.region) <= body.radius + reach;
  }
  return (
    body.touches.some((touched) => touched.piece === piece) ||
    distanceToBoundary(body.footprint, prism.region, reach + 1) <= reach
  );
}

function areasOf(terrain: readonly Piece[]): Area[] {
  const all = terrain
    .filter(({ kind }) => kind !== 'hill' && kind !== 'paved')
    .map((piece): Area => {
      const prism = prismOf({ region: piece.footprint, bottom: 0, top: Infinity, standable: false }, 'area', piece);
      return { piece, category: categoryOf(piece), prism };
    });
  const built = all.filter(({ piece }) => piece.kind === 'wall' || piece.kind === 'building');
  const middles = built.map(({ piece }) => polygonCentroid(piece.footprint[0]!));
  const features = new Set<Area>();
  const withFeatures = (area: Area): Area => {
    const own = built.includes(area) ? [] : built.filter((_, i) => isOver(area.prism, middles[i]!));
    for (const feature of own) features.add(feature);
    const densest = Math.max(...[area, ...own].map(({ category }) => CATEGORIES.indexOf(category)));
    return own.length > 0 ? { ...area, category: CATEGORIES[densest]! } : area;
  };
  return all.map(withFeatures).filter((area) => !features.has(area));
}

/** A ruin's own walls go by their height, as lone ones do. */
const isDenseSolid = ({ piece, top }: Prism): boolean =>
  piece!.kind !== 'hill' && categoryOf(piece!) === 'dense' && (isBlock(piece!) || top > LOW_WALL);

const groundIn = memoised((field: Battlefield, terrain: readonly Piece[]): Ground => {
  const areas = areasOf(terrain);
  const areasHolding = memoised((body: Body) => areas.filter((area) => isWithinArea(body, area)));
  const areaScreens = (category: Category): Screen[] =>
    areas
      .filter((area) => area.category === category)
      .map((area) => screenOf(area.prism, (body) => areasHolding(body).includes(area)));
  const solids = field.scene.prisms.filter(({ effect }) => effect === 'solid');
  const dense = areaScreens('dense');
  return {
    areas,
    screens: [...dense, ...areaScreens('light'), ...solids.map((prism) => screenOf(prism))],
    denseScreens: [...dense, ...solids.filter(isDenseSolid).map((prism) => screenOf(prism))],
    areasHolding,
  };
});

export const groundOf = (game: PlacedGame): Ground => groundIn(fieldOf(game), game.terrain);
