import type { Statistic } from '../../../game/army/statistics';

/** Quality and Defense are the least roll that succeeds. A Rush or Charge that is not given follows from the Advance. */
export const STATISTICS: readonly Statistic[] = [
  { key: 'quality', label: 'Quality', short: 'Qua', headings: ['Q'], whole: true, max: 6 },
  { key: 'defense', label: 'Defense', short: 'Def', headings: ['Defence'], whole: true, max: 6 },
  { key: 'rush', label: 'Rush', short: 'Rush' },
  { key: 'charge', label: 'Charge', short: 'Charge' },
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
  'Highborn',
  'Scurry',
  'Lustbound',
  'Darkborn',
];

export const WEAPON_RULES = ['Indirect'];
