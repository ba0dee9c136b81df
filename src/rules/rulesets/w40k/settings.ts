import { houseRules } from '../../kit/settings';
import { SAME_MODEL } from '../../kit/shoot-and-charge/encounter';

export const RULES = houseRules({
  detectionRange: {
    kind: 'number',
    group: 'Sight',
    label: 'Detection range (in)',
    help: 'A Hidden model is seen only from within this.',
    default: 15,
    min: 0,
    max: 100,
  },
  hiddenInLight: {
    kind: 'switch',
    group: 'Sight',
    label: 'Models are Hidden in light terrain too',
    default: true,
  },
  goneToGround: {
    kind: 'number',
    group: 'Sight',
    label: 'Gone to Ground takes off that range (in)',
    help: 'For a Hidden model that dense terrain keeps from being fully visible.',
    default: 3,
    min: 0,
    max: 100,
  },
  sameModel: SAME_MODEL,
  oneChain: {
    kind: 'switch',
    group: 'Coherency',
    label: 'The 2 in links must join the whole unit',
    default: false,
  },
});
