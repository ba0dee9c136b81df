import type { TerrainKind } from '../../../geometry/terrain';
import { terrainSettings } from '../../kit/battlefield';
import { houseRules } from '../../kit/settings';
import { SAME_MODEL } from '../../kit/shoot-and-charge/encounter';

/** What a piece can count as. A `forest` is seen into and out of, but not through. */
export const GROUNDS = {
  forest: { label: 'Forest', cover: true, difficult: true },
  cover: { label: 'Cover', cover: true, difficult: false },
  difficult: { label: 'Difficult', cover: false, difficult: true },
  'difficult-cover': { label: 'Difficult cover', cover: true, difficult: true },
  solid: { label: 'Blocking', cover: false, difficult: false },
  open: { label: 'Open', cover: false, difficult: false },
} as const;
export type GroundKind = keyof typeof GROUNDS;

const USUAL: Readonly<Record<TerrainKind, GroundKind>> = {
  woods: 'forest',
  ruin: 'cover',
  rough: 'difficult',
  building: 'solid',
  wall: 'solid',
  hill: 'solid',
  paved: 'open',
};

export const TERRAIN = terrainSettings(
  USUAL,
  Object.fromEntries(Object.entries(GROUNDS).map(([kind, { label }]) => [kind, label])),
);

export const RULES = houseRules({
  unitsBlock: {
    kind: 'choice',
    group: 'Sight',
    label: 'Other units block sight',
    default: 'perimeter',
    choices: [
      { value: 'perimeter', label: 'Gaps and all' },
      { value: 'models', label: 'Model by model' },
      { value: 'none', label: 'Never' },
    ],
  },
  ruinsBlock: {
    kind: 'switch',
    group: 'Sight',
    label: 'Ruins block sight as a forest does',
    default: false,
  },
  sameModel: SAME_MODEL,
  oneChain: {
    kind: 'switch',
    group: 'Coherency',
    label: 'The 1 in links must join the whole unit',
    default: true,
  },
  markerMm: {
    kind: 'number',
    group: 'Mission',
    label: 'Width of a marker (mm)',
    help: 'At 0, the 3 in are measured from its middle.',
    default: 0,
    min: 0,
    max: 200,
  },
  scoring: {
    kind: 'choice',
    group: 'Mission',
    label: 'The score is',
    default: 'markers',
    choices: [
      { value: 'markers', label: 'Markers seized' },
      { value: 'points', label: 'Points that the players enter' },
    ],
  },
});
