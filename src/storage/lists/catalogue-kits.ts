import type { Kit } from '../../game/army/facts';
import { LIMITS } from '../../game/fields';
import { nameOf, weaponsAmong } from './battlescribe';
import type { CatalogueIndex, Option } from './catalogue-index';
import { isGranted } from './conditions';
import { tidyItem, tidyName } from './entry';
import { HONOUR } from './words';
import { childrenOf, textOf, type Node } from './xml';

/** Reads what each model of a catalogue's unit carries until its player chooses otherwise. */

type Slot = Kit['slots'][number];

/** Groups and options nest no deeper than this, though their links may go round. */
const DEEPEST = 5;
/** A group with more is a list of relics, not a model's choice of weapon. */
const MOST_CHOICES = 60;
const MOST_VISITS = 2000;

const isModelEntry = ({ nodes }: Option): boolean => textOf(nodes.at(-1)!, 'type') === 'model';

/** How many of it are there from the start. */
function leastOf({ nodes }: Option): number {
  const amounts = nodes.flatMap((node) => [
    textOf(node, 'defaultAmount'),
    ...childrenOf(node, 'constraints')
      .filter((one) => textOf(one, 'type') === 'min' && textOf(one, 'field') === 'selections')
      .map((one) => textOf(one, 'value')),
  ]);
  return Math.min(LIMITS.weapons, Math.max(0, ...amounts.map((amount) => Math.trunc(Number(amount)) || 0)));
}

class KitReader {
  private visits = 0;

  constructor(private readonly index: CatalogueIndex) {}

  /** The default model comes first. */
  modelsIn(option: Option, depth = 0): Option[] {
    const [below, usual] = [this.below(option, depth), this.defaultOf(option, depth)];
    return below
      .toSorted((a, b) => Number(b.nodes[0] === usual?.nodes[0]) - Number(a.nodes[0] === usual?.nodes[0]))
      .flatMap((one) => (isModelEntry(one) ? one : this.modelsIn(one, depth + 1)));
  }

  slotsOf(option: Option, times = 1, depth = 0): Slot[] {
    const own = this.weaponsOf(option).map((name) => ({
      weapons: [{ name, count: Math.min(times, LIMITS.weapons) }],
      choices: [name],
    }));
    const within = this.below(option, depth).flatMap((one): Slot[] => {
      if (isModelEntry(one)) return [];
      if (!one.isGroup) return leastOf(one) > 0 ? this.chosen(one, times * leastOf(one), depth + 1) : [];
      const usual = this.defaultOf(one, depth + 1);
      if (!usual || isModelEntry(usual) || leastOf(one) === 0) return this.slotsOf(one, times, depth + 1);
      const weapons = this.slotsOf(usual, times * leastOf(one), depth + 1).flatMap((slot) => slot.weapons);
      const choices = this.below(one, depth + 1).flatMap((choice) => this.namesIn(choice, depth + 2));
      return weapons.length > 0 ? [{ weapons, choices: [...new Set(choices)].slice(0, MOST_CHOICES) }] : [];
    });
    return [...own, ...within];
  }

  /** A list may name a fixed option, such as a pair of guns, in place of the weapons in it. */
  private chosen(option: Option, times: number, depth: number): Slot[] {
    const name = tidyItem(nameOf(option.nodes[0]));
    return this.slotsOf(option, times, depth).map((slot) => ({
      ...slot,
      choices: [...new Set([name, ...slot.choices])],
    }));
  }

  private namesIn(option: Option, depth: number): string[] {
    const own = option.isGroup ? [] : [tidyItem(nameOf(option.nodes[0])), ...this.weaponsOf(option)];
    const parts = this.below(option, depth).filter((one) => option.isGroup || leastOf(one) > 0);
    return [...own, ...parts.flatMap((one) => this.namesIn(one, depth + 1))];
  }

  /** An entry that lies in another file goes by its link's name, and is known once that file is. */
  private weaponsOf({ nodes, isGroup }: Option): string[] {
    const isElsewhere = !isGroup && nodes.length === 1 && textOf(nodes[0], 'targetId') !== '';
    const profiles = nodes.flatMap((node) => this.index.profilesOf(node));
    const names = isElsewhere ? [nameOf(nodes[0])] : weaponsAmong(profiles, 1).map(({ name }) => name);
    return [...new Set(names.map(tidyItem))].filter((name) => !HONOUR.test(name));
  }

  private defaultOf(group: Option, depth: number): Option | undefined {
    const id = group.nodes.map((node) => textOf(node, 'defaultSelectionEntryId')).find(Boolean);
    const options = id ? this.below(group, depth) : [];
    return options.find(({ nodes }) => nodes.some((node) => textOf(node, 'id') === id));
  }

  private below({ nodes }: Option, depth: number): Option[] {
    if (depth > DEEPEST || ++this.visits > MOST_VISITS) return [];
    return nodes.flatMap((node) => this.index.optionsOf(node)).filter((one) => one.nodes.every(isGranted));
  }
}

export function kitsOf(unit: Node, index: CatalogueIndex): Kit[] {
  const whole: Option = { nodes: [unit], isGroup: false };
  const listed = new KitReader(index).modelsIn(whole);
  const models = isModelEntry(whole) || listed.length === 0 ? [whole, ...listed] : listed;
  return models.slice(0, MOST_CHOICES).map((model) => ({
    model: tidyName(nameOf(model.nodes[0])),
    slots: new KitReader(index).slotsOf(model).slice(0, LIMITS.weapons),
  }));
}
