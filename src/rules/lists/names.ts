import { folded } from '../../game/words/wording';

/** Tools differ over plurals, apostrophes and tags such as [Legends], and a game numbers two units of one name. */
export const nameKey = (name: string): string => folded(name.replace(/\[[^[\]]*\]| \d+$/g, '')).replace(/s$/, '');
