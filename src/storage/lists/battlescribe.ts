import type { Group } from '../../game/army/army';
import { LIMITS } from '../../game/fields';
import { parseLength } from '../../game/words/length-text';
import { splitList } from '../../game/army/weapon-text';
import { folded } from '../../game/words/wording';
import type { Item } from './entry';
import { childrenOf, textOf, type Node } from './xml';

/** What rosters and catalogues share: profiles, whose types and columns each game names in its own way. */

export const nameOf = (node: Node): string => textOf(node, 'name');
export const isShown = (node: Node): boolean => textOf(node, 'hidden') !== 'true';

const typeOf = (profile: Node): string => textOf(profile, 'typeName') || textOf(profile, 'profileTypeName');

const valueOf = (column: Node): string => textOf(column, '$text') || textOf(column, 'value');

function column(profile: Node, names: RegExp): string | undefined {
  const found = childrenOf(profile, 'characteristics').find((one) => names.test(nameOf(one)));
  return found && valueOf(found);
}

const MOVE = /^(m|mv|mov|move|movement|speed|adv)$/i;
const RANGE = /^(range|rng|r|portée)$/i;
const KEYWORDS = /^(keywords|ability|type|special rules|sr|wr)$/i;
const NO_WEAPON = /psychic|spell|prayer|litan|abilit|explo|magic/i;

/** Kill Team gives distances as shapes. */
const SHAPES: Readonly<Record<string, number>> = { '▲': 1, '⬤': 2, '■': 3, '⬛': 3, '⬟': 6 };

/** The greatest of a span such as 12-48". Undefined for a roll of dice or a word. */
function lengthIn(text: string): number | undefined {
  const [, times, shape] = /^(\d*) ?([▲⬤■⬛⬟])$/.exec(text) ?? [];
  const length = shape
    ? Number(times || 1) * SHAPES[shape]!
    : parseLength(text.replace(/^[\d"”″ ]+[-–/] ?(?=\d)|\*+$/g, ''));
  return length !== undefined && length <= LIMITS.inches ? length : undefined;
}

const isDamageTrack = (profile: Node): boolean => /damage|wound/i.test(typeOf(profile));

function isWeapon(profile: Node): boolean {
  const type = typeOf(profile);
  if (NO_WEAPON.test(type)) return false;
  return (
    /weapon/i.test(type) ||
    (column(profile, RANGE) !== undefined && column(profile, /^(s|str|strength|ap)$/i) !== undefined)
  );
}

export const isModel = (profile: Node): boolean =>
  column(profile, MOVE) !== undefined &&
  !isDamageTrack(profile) &&
  !isWeapon(profile) &&
  !/manifestation|spell/i.test(typeOf(profile));

/** A track may only number its columns. They are then the starred ones of the model's profile, in order. */
function trackedMove(track: Node, model: Node): string | undefined {
  const starred = childrenOf(model, 'characteristics').filter((one) => valueOf(one) === '*');
  const place = starred.findIndex((one) => MOVE.test(nameOf(one))) + 1;
  const inInches = childrenOf(track, 'characteristics')
    .map(valueOf)
    .find((value) => /^[\d -]+["”″]$/.test(value));
  return inInches ?? column(track, new RegExp(`^characteristic ${place}$`, 'i'))?.match(/^\d+$/)?.[0];
}

/** A model's move and statistics. One that slows as it is damaged has several of `profiles`, and starts at the fastest. */
export function statisticsIn(profile: Node | undefined, profiles: readonly Node[]): Pick<Group, 'move' | 'stats'> {
  if (!profile) return {};
  const moveOf = (one: Node): number | undefined => {
    const move = column(one, MOVE) ?? (column(profile, MOVE) === '*' ? trackedMove(one, profile) : undefined);
    return move === '-' ? 0 : lengthIn(move ?? '');
  };
  const isStage = (one: Node): boolean => isDamageTrack(one) || /\d.*(wounds?|\bW\b)|\[\d\]/i.test(nameOf(one));
  const stages = isStage(profile) || moveOf(profile) === undefined ? profiles.filter(isStage) : [];
  const moves = [profile, ...stages].flatMap((one) => moveOf(one) ?? []);
  const oc = column(profile, /^oc$/i) ?? '';
  return {
    ...(moves.length > 0 && { move: Math.max(...moves) }),
    ...(/^(\d\d?|-)$/.test(oc) && { stats: { oc: Number(oc) || 0 } }),
  };
}

function rangeOf(profile: Node): number | undefined {
  const [range, keywords = ''] = [column(profile, RANGE), column(profile, KEYWORDS)];
  if (/melee/i.test(`${typeOf(profile)} ${range}`) || /^melee/i.test(keywords) || nameOf(profile).startsWith('⚔'))
    return 0;
  if (range === '-' && /melee/i.test(keywords)) return 0;
  return lengthIn(range ?? /\b(?:range|rng) ([^,]+)/i.exec(keywords)?.[1] ?? '');
}

/** The weapons among the profiles of one choice. A weapon's modes are one weapon, where they reach equally far. */
export function weaponsAmong(profiles: readonly Node[], total: number): Item[] {
  const weapons = profiles.filter(isWeapon);
  const items = new Map<string, Item>();
  for (const profile of weapons) {
    const written = nameOf(profile).replace(/^[^\p{L}\p{N}'’"]+/u, '');
    const name = weapons.length > 1 ? written.split(/ [-–] |, | \(/)[0]! : written;
    const range = rangeOf(profile);
    const key = `${folded(name)} ${range}`;
    const rules = splitList(column(profile, KEYWORDS) ?? '').filter(
      (rule) => !/^melee$/i.test(rule) && rule.length < 40,
    );
    items.set(key, { name, range, total, rules: [...new Set([...(items.get(key)?.rules ?? []), ...rules])] });
  }
  return [...items.values()];
}

/** Keywords and the names of special rules, without those that only say whose army it is. */
export const rulesAmong = (named: readonly Node[]): string[] =>
  named
    .filter(isShown)
    .map(nameOf)
    .filter((name) => name !== '' && !/^(faction:|<|regimental|new category)/i.test(name))
    .map((name) => (/^beast$/i.test(name) ? 'Beasts' : name));

/** The same name has other statistics in another game or edition, so these are remembered apart. */
export function gameOf(root: Node, models: readonly Node[]): string {
  if (models.some((profile) => column(profile, /^oc$/i) !== undefined)) return 'w40k';
  if (models.some((profile) => column(profile, /^control$/i) !== undefined)) return 'aos';
  return (textOf(root, 'gameSystemId') || textOf(root, 'id')).slice(0, LIMITS.name) || 'other';
}
