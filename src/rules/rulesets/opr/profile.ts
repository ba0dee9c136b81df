import type { Statistic } from '../../../game/army/statistics';

/** Each is the least roll that succeeds: 4 for "4+". */
export const STATISTICS: readonly Statistic[] = [
  { key: 'quality', label: 'Quality', short: 'Qua', headings: ['Q'], whole: true, max: 6 },
  { key: 'defense', label: 'Defense', short: 'Def', headings: ['Defence'], whole: true, max: 6 },
];

/** Transport may have its size after it, as in "Transport(11)". */
export const SPECIAL_RULES = [
  'Fast',
  'Slow',
  'Immobile',
  'Artillery',
  'Strider',
  'Flying',
  'Ambush',
  'Repel Ambushers',
  'Transport',
];

export const WEAPON_RULES = ['Indirect'];
