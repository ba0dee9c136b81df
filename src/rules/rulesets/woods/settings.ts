import { DEFAULT_EFFECTS } from '../../../geometry/sight';
import { terrainSettings } from '../../kit/battlefield';
import { COHERENCY_GAP } from '../../kit/coherency';
import { houseRules } from '../../kit/settings';

/** Here the `area` effect means woods. */
export const TERRAIN = terrainSettings(
  { ...DEFAULT_EFFECTS, ruin: 'none', rough: 'none', paved: 'none' },
  { area: 'Woods', solid: 'Solid: hides', none: 'Open ground' },
);

export const RULES = houseRules({
  coherency: COHERENCY_GAP,
  sightingLimit: {
    kind: 'number',
    group: 'Sighting',
    label: 'Sighting limit (in)',
    help: 'How far away a charge is seen without a roll inside one wood. 0 is no limit.',
    default: 0,
    min: 0,
    max: 200,
  },
});
