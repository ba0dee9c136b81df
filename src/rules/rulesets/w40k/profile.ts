import type { Statistic } from '../../../game/army/statistics';

export const STATISTICS: readonly Statistic[] = [
  {
    key: 'oc',
    label: 'Objective Control',
    short: 'OC',
    headings: ['OC'],
    whole: true,
    max: 99,
    usual: 1,
    decides: 'objectives',
  },
];

/** Lone Operative may have its own distance after it, as in "Lone Operative 18". */
export const SPECIAL_RULES = [
  'Infantry',
  'Beasts',
  'Swarm',
  'Monster',
  'Vehicle',
  'Fly',
  'Transport',
  'Stealth',
  'Lone Operative',
  'Deep Strike',
  'Infiltrators',
];

export const WEAPON_RULES = ['Indirect Fire'];
