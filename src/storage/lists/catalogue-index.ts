import { isRecord } from '../disk/json';
import { isGranted } from './conditions';
import { childrenOf, textOf, type Node } from './xml';

/** Entries link to one another, in circles too; no unit reaches this many. */
const MOST_PER_UNIT = 400;

function everyNode(node: Node, found: Node[] = []): Node[] {
  found.push(node);
  for (const list of Object.values(node))
    if (Array.isArray(list)) for (const child of list) if (isRecord(child)) everyNode(child, found);
  return found;
}

/** An entry or a group of them, where a unit offers it. A link adds its own constraints and entries to its target's. */
export interface Option {
  /** What stands in the unit, and then its target if that is in this file. */
  readonly nodes: readonly [Node] | readonly [link: Node, target: Node];
  readonly isGroup: boolean;
}

/** Finds the way about a catalogue, through its links. */
export class CatalogueIndex {
  readonly nodes: readonly Node[];
  private readonly byId: Map<string, Node>;

  constructor(root: Node) {
    this.nodes = everyNode(root);
    this.byId = new Map(this.nodes.map((node) => [textOf(node, 'id'), node]));
  }

  /** Undefined if it lies in another file. */
  targetOf(link: Node): Node | undefined {
    return this.byId.get(textOf(link, 'targetId') || 'none');
  }

  profilesOf(entry: Node): Node[] {
    const linked = childrenOf(entry, 'infoLinks')
      .filter(isGranted)
      .map((link) => this.targetOf(link))
      .filter(isRecord);
    return [entry, ...childrenOf(entry, 'infoGroups'), ...linked]
      .flatMap((one): Node[] => (one.characteristics ? [one] : childrenOf(one, 'profiles')))
      .filter(isGranted);
  }

  optionsOf(entry: Node): Option[] {
    return [
      ...childrenOf(entry, 'selectionEntries').map((one): Option => ({ nodes: [one], isGroup: false })),
      ...childrenOf(entry, 'selectionEntryGroups').map((one): Option => ({ nodes: [one], isGroup: true })),
      ...childrenOf(entry, 'entryLinks').map((link): Option => {
        const target = this.targetOf(link);
        return { nodes: target ? [link, target] : [link], isGroup: textOf(link, 'type') === 'selectionEntryGroup' };
      }),
    ];
  }

  /** Some entries and all that can be chosen under them, the nearest first. */
  choicesIn(...entries: Node[]): Node[] {
    const found = new Set(entries);
    for (const one of found) {
      if (found.size > MOST_PER_UNIT) break;
      for (const { nodes } of this.optionsOf(one)) for (const node of nodes) found.add(node);
    }
    return [...found];
  }

  /** What lies in another file may be a weapon, so nothing is known of a choice that links to it. */
  isWhole(entry: Node): boolean {
    return ['entryLinks', 'infoLinks'].every((links) =>
      childrenOf(entry, links).every((link) => textOf(link, 'type') === 'rule' || this.targetOf(link)),
    );
  }
}
