import { outOfCoherency } from '../../game/units/clusters';
import { settingOf, type NumberSetting } from '../../game/settings';
import { modelsOnTable } from '../../game/units/units';
import type { Coherency } from '../ruleset';

export const COHERENCY_GAP: NumberSetting = {
  kind: 'number',
  key: 'coherency',
  group: 'Movement',
  label: 'Coherency (in)',
  help: 'The widest gap between neighbours in a unit.',
  default: 2,
  min: 0.25,
  max: 12,
};

/** Short gaps must join the whole unit. A ruleset that uses this lists `COHERENCY_GAP` among its settings. */
export const ONE_CHAIN: Coherency = {
  gap: (game) => settingOf(game, COHERENCY_GAP),
  strays: (game, unit) => outOfCoherency(modelsOnTable(unit), settingOf(game, COHERENCY_GAP)),
};
