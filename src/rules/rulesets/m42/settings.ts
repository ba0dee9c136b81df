import type { ChoiceSetting, NumberSetting, Setting, SwitchSetting } from '../../../game/settings';
import { DEFAULT_EFFECTS } from '../../../geometry/sight';
import { terrainSettings } from '../../kit/battlefield';
import { COHERENCY_GAP } from '../../kit/coherency';

export const DOUBLE_MOVE: NumberSetting = {
  kind: 'number',
  key: 'doubleMove',
  group: 'Movement',
  label: 'At The Double multiplies Move by',
  help: 'Only for the reach that is drawn while a unit moves.',
  default: 2,
  min: 1,
  max: 4,
};

export const CAP_DOUBLING: SwitchSetting = {
  kind: 'switch',
  key: 'capDoubling',
  group: 'Awareness',
  label: 'Awareness doubles only once',
  help: 'Otherwise TacCom against an Exposed unit makes it four times.',
  default: false,
};

export const MEASURE_FROM: ChoiceSetting<'mixed' | 'leader' | 'closest'> = {
  kind: 'choice',
  key: 'awarenessFrom',
  group: 'Awareness',
  label: 'Measure Awareness from',
  default: 'mixed',
  choices: [
    { value: 'mixed', label: 'Leader for Concealed, else closest' },
    { value: 'leader', label: 'Always the leader' },
    { value: 'closest', label: 'Always the closest model' },
  ],
};

export const EXPOSED_REVEALS: SwitchSetting = {
  kind: 'switch',
  key: 'exposedReveals',
  group: 'Awareness',
  label: 'Any Exposed unit loses concealment',
  help: 'Otherwise only one that moved At The Double does.',
  default: false,
};

export const ANY_PHASE: SwitchSetting = {
  kind: 'switch',
  key: 'shootInAnyPhase',
  group: 'Shooting',
  label: 'Shoot in any phase',
  help: 'Otherwise only in the Action and Reaction phases.',
  default: false,
};

export const TERRAIN = terrainSettings(DEFAULT_EFFECTS, {
  solid: 'Solid: hides',
  area: 'Area: conceals',
  rough: 'Rough: obscures',
  paved: 'Paved: exposes',
  none: 'Open ground',
});

export const SETTINGS: readonly Setting[] = [
  COHERENCY_GAP,
  DOUBLE_MOVE,
  CAP_DOUBLING,
  MEASURE_FROM,
  EXPOSED_REVEALS,
  ANY_PHASE,
  ...Object.values(TERRAIN),
];
