import type { Facts } from '../../game/army/facts';
import { isRecord } from '../disk/json';
import { gameOf, isModel, nameOf, rulesAmong, statisticsIn, weaponsAmong } from './battlescribe';
import { tidyName, tidyRules, type ArmyList } from './entry';
import { wargearFact } from './roster';
import { childrenOf, textOf, type Node } from './xml';

/** Entries link to one another, in circles too; no unit reaches this many. */
const MOST_PER_UNIT = 400;
const MOST_UNITS = 3000;

function everyNode(node: Node, found: Node[] = []): Node[] {
  found.push(node);
  for (const list of Object.values(node))
    if (Array.isArray(list)) for (const child of list) if (isRecord(child)) everyNode(child, found);
  return found;
}

/** A catalogue or game system holds no army, only the statistics of all that an army could have. */
export function readCatalogue(root: Node): ArmyList {
  const nodes = everyNode(root);
  const byId = new Map(nodes.map((node) => [textOf(node, 'id'), node]));
  const targetsOf = (node: Node, links: string): Node[] =>
    childrenOf(node, links)
      .map((link) => byId.get(textOf(link, 'targetId') || 'none'))
      .filter(isRecord);
  const profilesOf = (entry: Node): Node[] =>
    [entry, ...childrenOf(entry, 'infoGroups'), ...targetsOf(entry, 'infoLinks')].flatMap((one): Node[] =>
      one.characteristics ? [one] : childrenOf(one, 'profiles'),
    );
  const choicesIn = (entry: Node): Node[] => {
    const found = new Set([entry]);
    for (const one of found) {
      if (found.size > MOST_PER_UNIT) break;
      const below = [
        ...childrenOf(one, 'selectionEntries'),
        ...childrenOf(one, 'selectionEntryGroups'),
        ...targetsOf(one, 'entryLinks'),
      ];
      for (const choice of below) found.add(choice);
    }
    return [...found];
  };
  /** What lies in another file may be a weapon, so nothing is known of a choice that links to it. */
  const isWhole = (entry: Node): boolean =>
    ['entryLinks', 'infoLinks'].every((links) =>
      childrenOf(entry, links).every((link) => textOf(link, 'type') === 'rule' || byId.has(textOf(link, 'targetId'))),
    );

  const game = gameOf(
    root,
    nodes.filter((node) => node.characteristics && isModel(node)),
  );
  const facts: Facts = { units: [], weapons: [] };
  const entries = ['selectionEntries', 'sharedSelectionEntries'].flatMap((list) => childrenOf(root, list));
  const units = entries.filter((entry) => ['unit', 'model'].includes(textOf(entry, 'type')));
  if (units.length > MOST_UNITS) throw new Error(`it has over ${MOST_UNITS} units, which is the limit`);
  const wargear = new Map<Node, Omit<Facts['weapons'][number], 'unit'>[]>();
  const factsOf = (choice: Node): Omit<Facts['weapons'][number], 'unit'>[] => {
    const own = weaponsAmong(profilesOf(choice), 1).sort((a, b) => (a.range ?? 0) - (b.range ?? 0));
    const inner = textOf(choice, 'type') === 'upgrade' ? choicesIn(choice) : [];
    const held = inner.flatMap((one) => weaponsAmong(profilesOf(one), 1));
    const whole =
      inner.length > 0 && (held.length > 0 || inner.every(isWhole)) ? [wargearFact(nameOf(choice), held)] : [];
    const weapons = own.map(({ name, range, rules = [] }) => ({
      name: tidyName(name),
      range,
      rules: tidyRules(rules),
    }));
    return [...whole, ...weapons].map((fact) => ({ ...fact, game }));
  };
  for (const entry of entries) {
    const [name, choices] = [tidyName(nameOf(entry)), choicesIn(entry)];
    for (const choice of choices) {
      if (!wargear.has(choice)) wargear.set(choice, factsOf(choice));
      // Every unit offers much the same wargear, so that is kept once.
      facts.weapons.push(
        ...wargear.get(choice)!.map((fact) => ({ ...fact, unit: fact.range === null ? tidyName(nameOf(root)) : name })),
      );
    }
    const profiles = choices.flatMap(profilesOf);
    if (!units.includes(entry) || !profiles.some(isModel)) continue;
    const ruleLinks = childrenOf(entry, 'infoLinks').filter((link) => textOf(link, 'type') === 'rule');
    const rules = rulesAmong([...ruleLinks, ...childrenOf(entry, 'rules'), ...childrenOf(entry, 'categoryLinks')]);
    const weapons = weaponsAmong(profiles, 1).map((weapon) => tidyName(weapon.name));
    facts.units.push({
      game,
      name,
      ...statisticsIn(profiles.find(isModel), profiles),
      rules: tidyRules(rules),
      weapons,
    });
  }
  if (facts.units.length + facts.weapons.length === 0)
    throw new Error('this catalogue holds no units or weapons; they may be in a library that it links to');
  return { format: 'BattleScribe catalogue', armies: [], ignored: [], facts };
}
