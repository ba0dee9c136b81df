import type { Statistic } from '../../../game/army/statistics';

export const STATISTICS: readonly Statistic[] = [
  { key: 'leadership', label: 'Leadership', short: 'Ld', whole: true, max: 20, usual: 2 },
  { key: 'nerve', label: 'Nerve', short: 'Nerve', headings: ['Nv'], whole: true, max: 6, usual: 4 },
  { key: 'awareness', label: 'Awareness', short: 'Aw', headings: ['Awareness range'], usual: 12 },
];
