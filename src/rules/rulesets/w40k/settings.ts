import type { NumberSetting, Setting, SwitchSetting } from '../../../game/settings';
import { SAME_MODEL } from '../../kit/shoot-and-charge/encounter';

export const DETECTION_RANGE: NumberSetting = {
  kind: 'number',
  key: 'detectionRange',
  group: 'Sight',
  label: 'Detection range (in)',
  help: 'A Hidden model is seen only from within this.',
  default: 15,
  min: 0,
  max: 100,
};

export const HIDDEN_IN_LIGHT: SwitchSetting = {
  kind: 'switch',
  key: 'hiddenInLight',
  group: 'Sight',
  label: 'Models are Hidden in light terrain too',
  default: false,
};

export const ONE_CHAIN: SwitchSetting = {
  kind: 'switch',
  key: 'oneChain',
  group: 'Coherency',
  label: 'The 2 in links must join the whole unit',
  default: false,
};

export const SETTINGS: readonly Setting[] = [DETECTION_RANGE, HIDDEN_IN_LIGHT, SAME_MODEL, ONE_CHAIN];
