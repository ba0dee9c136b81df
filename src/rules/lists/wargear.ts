import type { Weapon } from '../../game/army/army';
import { LIMITS } from '../../game/fields';

/** Text lists give weapons and other wargear alike. These words are kept to those that never name a gun. */
const NO_WEAPON =
  /^(icon|instrument|collar|mark) of |(^|[ -])(icon|banner|standard|vexilla|token|vox|vox-caster|medi-pack|medipack|beacon|auspex|comms array|support system|shield generator|(storm|relic|boarding|dispersion) shield|(shield|marker|guardian) drone|armour)s?$/i;
const MELEE =
  /(^|[ -])(close combat weapon|melee weapon|chainsword|chainblade|(combat|plague) kni(fe|ve)|power (fist|sword|weapon|axe|maul|klaw)|armoured (tracks|hull|bulk|feet|limbs)|battlesuit fist)s?$/i;
/** Such as "Boltgun and chainsword". */
const SEVERAL = / (and|with|w\/|&) /i;

/** Without the name of the attached leader that has it. */
const bare = (name: string): string => name.replace(/ \(.*\)$/, '');

export const isPlainWargear = (name: string): boolean => !SEVERAL.test(name) && NO_WEAPON.test(bare(name));

/** Whether the players must be asked how far it reaches. */
export const lacksRange = ({ name, range }: Pick<Weapon, 'name' | 'range'>): boolean =>
  range === undefined && !isPlainWargear(name) && (SEVERAL.test(name) || !MELEE.test(bare(name)));

const DEFAULTS = 'Default weapons of ';

/** Some lists name only what was chosen. This stands in a model's weapons for the rest, until they are known. */
export const defaultsOf = (model: string): string => `${DEFAULTS}${model}`.slice(0, LIMITS.name);

/** The model whose default weapons a name stands for, if it does. */
export const modelIn = (weapon: string): string | undefined =>
  weapon.startsWith(DEFAULTS) ? weapon.slice(DEFAULTS.length) : undefined;
