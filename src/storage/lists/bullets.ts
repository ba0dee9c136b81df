import { modelsIn } from '../../game/army/army';
import { splitOutside } from '../../game/army/weapon-text';
import { isPlainWargear } from '../../rules/lists/wargear';
import type { Entry } from './entry';
import { regrouped } from './flattened';
import { isPlural, namesModel, owns } from './model-names';
import { itemsIn, readOutline, treeOf, type Twig } from './outline';
import { counted, withoutPrice, type Line } from './text-lines';

/** A unit in the 40k app's layout, and the lines of models and wargear under it. */
export interface Block {
  readonly entry: Entry;
  readonly lines: Line[];
  readonly isCharacter: boolean;
  /** Some builders give it beside the name. */
  readonly size?: number;
}

const byHollowBullets = ({ lines }: Block): number[] => lines.map(({ bullet }) => Number(bullet !== '•'));

/** A line with no bullet is as deep as the last that had one. */
function byIndents({ lines }: Block): number[] {
  let depth = 0;
  return lines.map(({ bullet, indent }) => (depth = bullet ? indent : depth));
}

/** In one style only a model and the first of its weapons have a bullet. So has the unit's own wargear. */
function byFirstBullets({ entry, lines }: Block): number[] {
  const names = lines.map(({ text }) => counted(text, true)[1]);
  const isNamed = names.map((name, i) => namesModel(name, entry.name) || owns(name, names[i + 1]));
  let [isModel, hasModel] = [false, false];
  return lines.map(({ bullet }, i) => {
    const hasGear = i + 1 < lines.length && (hasModel || lines[i + 1]!.bullet !== undefined);
    const leads = !isModel && hasGear && !isNamed[i + 1] && !isPlainWargear(names[i]!);
    isModel = bullet !== undefined && (isNamed[i]! || leads);
    hasModel ||= isModel;
    return Number(hasModel && !isModel);
  });
}

/** How deep a list's lines stand. Chats and tournament sites drop indents, and then the bullets may tell, or nothing. */
function depthsIn(lines: readonly Line[]): ((block: Block) => number[]) | undefined {
  if (lines.some(({ bullet }) => bullet === '◦')) return byHollowBullets;
  if (new Set(lines.map(({ indent }) => indent)).size > 1) return byIndents;
  return new Set(lines.map(({ bullet }) => bullet)).size > 1 ? byFirstBullets : undefined;
}

/** A line with nothing under it may list several things, as in "2 with Long gun, Cudgel". */
function twigsIn({ text }: Line, isLeaf: boolean, hasChoices: boolean): Twig[] {
  const [, carriers = 1, things = ''] = /^(?:(\d{1,6}) with |\p{Lu}: )?(.*)$/u.exec(withoutPrice(text)) ?? [];
  return (isLeaf ? splitOutside(things, /,/g) : [things]).map((part) => {
    const [count = 1, name] = counted(part, !hasChoices);
    return { name, count: count * Number(carriers), below: [] };
  });
}

function readBlock(block: Block, depths: number[] | undefined, hasChoices: boolean): void {
  const { entry, lines, isCharacter, size } = block;
  const tree = treeOf(
    lines.flatMap((line, i) => {
      const depth = depths?.[i] ?? 0;
      return twigsIn(line, (depths?.[i + 1] ?? 0) <= depth, hasChoices).map((twig) => ({ twig, depth }));
    }),
  );
  const outline = depths ? tree : regrouped(tree, entry.name);
  if (outline) readOutline(entry, outline, { hasChoices: hasChoices && depths !== undefined, isCharacter });
  else entry.items.push(...itemsIn(tree));
  if (size === undefined || size === modelsIn(entry.kinds)) return;
  const items = [...entry.kinds.splice(0).flatMap((kind) => kind.items), ...entry.items.splice(0)];
  entry.kinds.push({ name: entry.name, size, items });
}

const MOST_THINGS = 200;
const FEW = 1 / 3;

/** Gives each unit of a list its models and wargear. With `hasChoices`, wargear may have lines under it too. */
export function readBlocks(blocks: readonly Block[], hasChoices: boolean): void {
  const long = blocks.find(({ lines }) => lines.flatMap(({ text }) => text.split(',')).length > MOST_THINGS);
  if (long) throw new Error(`${long.entry.name.slice(0, 40)} lists over ${MOST_THINGS} things, which is the limit`);
  const depthsOf = depthsIn(blocks.flatMap(({ lines }) => lines));
  for (const block of blocks) readBlock(block, depthsOf?.(block), hasChoices);
  // Among units that list their models, one that lists nothing is an unarmed model, unless the list is cut off there.
  const empty = blocks.filter(({ lines }) => lines.length === 0);
  for (const { entry } of empty.length <= FEW * blocks.length ? empty : []) {
    const isLone = entry.kinds.length === 0 && !isPlural(entry.name) && entry !== blocks.at(-1)!.entry;
    if (isLone) entry.kinds.push({ name: entry.name, size: 1, items: [] });
  }
}
