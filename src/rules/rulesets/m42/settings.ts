import { DEFAULT_EFFECTS } from '../../../geometry/sight';
import { terrainSettings } from '../../kit/battlefield';
import { COHERENCY_GAP } from '../../kit/coherency';
import { houseRules } from '../../kit/settings';

export const TERRAIN = terrainSettings(DEFAULT_EFFECTS, {
  solid: 'Solid: hides',
  area: 'Area: conceals',
  rough: 'Rough: obscures',
  paved: 'Paved: exposes',
  none: 'Open ground',
});

export const RULES = houseRules({
  coherency: COHERENCY_GAP,
  doubleMove: {
    kind: 'number',
    group: 'Movement',
    label: 'At The Double multiplies Move by',
    help: 'A longer move than its Move is taken as one At The Double.',
    default: 2,
    min: 1,
    max: 4,
  },
  capDoubling: {
    kind: 'switch',
    group: 'Awareness',
    label: 'Awareness doubles only once',
    help: 'Otherwise TacCom against an Exposed unit makes it four times.',
    default: false,
  },
  awarenessFrom: {
    kind: 'choice',
    group: 'Awareness',
    label: 'Measure Awareness from',
    default: 'mixed',
    choices: [
      { value: 'mixed', label: 'Leader for Concealed, else closest' },
      { value: 'leader', label: 'Always the leader' },
      { value: 'closest', label: 'Always the closest model' },
    ],
  },
  exposedReveals: {
    kind: 'switch',
    group: 'Awareness',
    label: 'Any Exposed unit loses concealment',
    help: 'Otherwise only one that moved At The Double does.',
    default: false,
  },
  shootInAnyPhase: {
    kind: 'switch',
    group: 'Shooting',
    label: 'Shoot in any phase',
    help: 'Otherwise only in the Action and Reaction phases.',
    default: false,
  },
});
