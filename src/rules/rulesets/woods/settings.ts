import type { NumberSetting, Setting } from '../../../game/settings';
import { DEFAULT_EFFECTS } from '../../../geometry/sight';
import { terrainSettings } from '../../kit/battlefield';
import { COHERENCY_GAP } from '../../kit/coherency';

export const SIGHTING_LIMIT: NumberSetting = {
  kind: 'number',
  key: 'sightingLimit',
  group: 'Sighting',
  label: 'Sighting limit (in)',
  help: 'How far away a charge is seen without a roll inside one wood. 0 is no limit.',
  default: 0,
  min: 0,
  max: 200,
};

/** Here the `area` effect means woods. */
export const TERRAIN = terrainSettings(
  { ...DEFAULT_EFFECTS, ruin: 'none', rough: 'none', paved: 'none' },
  { area: 'Woods', solid: 'Solid: hides', none: 'Open ground' },
);

export const SETTINGS: readonly Setting[] = [COHERENCY_GAP, SIGHTING_LIMIT, ...Object.values(TERRAIN)];
