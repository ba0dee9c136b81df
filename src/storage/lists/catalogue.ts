import type { Facts, UnitFact, WeaponFact } from '../../game/army/facts';
import { listed } from '../../game/words/wording';
import { gameOf, isModel, nameOf, rulesAmong, statisticsIn, weaponsAmong } from './battlescribe';
import { CatalogueIndex } from './catalogue-index';
import { kitsOf } from './catalogue-kits';
import { fullNameOf, isGranted } from './conditions';
import { tidyName, tidyRules, type ArmyList } from './entry';
import { wargearFact } from './roster';
import { childrenOf, textOf, type Node } from './xml';

const MOST_UNITS = 3000;
const MOST_FACTS = 100_000;

type Wargear = Omit<WeaponFact, 'unit' | 'game'>;

/** A unit's keywords and special rules, but for those that only a detachment or an upgrade brings. */
function rulesOf(unit: Node, index: CatalogueIndex): string[] {
  const holders = [unit, ...childrenOf(unit, 'infoGroups').filter(isGranted)];
  const named = holders.flatMap((holder) => [
    ...childrenOf(holder, 'infoLinks').filter((link) => textOf(link, 'type') === 'rule'),
    ...childrenOf(holder, 'rules'),
    ...childrenOf(holder, 'categoryLinks'),
  ]);
  const granted = named.filter((one) => isGranted(one) && (!one.type || isGranted(index.targetOf(one) ?? one)));
  return tidyRules(rulesAmong(granted.map((one) => ({ name: fullNameOf(one) }))));
}

/** What a list may call a choice: its own name, or those of its weapons. The one that counts comes last. */
function wargearIn(choice: Node, index: CatalogueIndex): Wargear[] {
  const own = weaponsAmong(index.profilesOf(choice), 1).sort((a, b) => (a.range ?? 0) - (b.range ?? 0));
  const inner = textOf(choice, 'type') === 'upgrade' ? index.choicesIn(choice) : [];
  const held = inner.flatMap((one) => weaponsAmong(index.profilesOf(one), 1));
  const isKnown = inner.length > 0 && (held.length > 0 || inner.every((one) => index.isWhole(one)));
  return [
    ...(isKnown ? [wargearFact(nameOf(choice), own.length > 0 ? own : held)] : []),
    ...own.map(({ name, range, rules = [] }) => ({ name: tidyName(name), range, rules: tidyRules(rules) })),
  ];
}

function unitFactOf(unit: Node, index: CatalogueIndex): Omit<UnitFact, 'game'> | undefined {
  const profiles = index.choicesIn(unit).flatMap((choice) => index.profilesOf(choice));
  if (!['unit', 'model'].includes(textOf(unit, 'type')) || !profiles.some(isModel)) return undefined;
  return {
    name: tidyName(nameOf(unit)),
    ...statisticsIn(profiles.find(isModel), profiles),
    rules: rulesOf(unit, index),
    weapons: weaponsAmong(profiles, 1).map((weapon) => tidyName(weapon.name)),
    kits: kitsOf(unit, index),
  };
}

/** A catalogue or game system, from XML or JSON. It holds no army, only the statistics of all that an army could have. */
export function readCatalogue(root: Node): ArmyList {
  const index = new CatalogueIndex(root);
  // A game system has no models, but it declares their columns.
  const columns = index.nodes.map((node) => ({
    ...node,
    characteristics: node.characteristics ?? node.characteristicTypes,
  }));
  const game = gameOf(
    root,
    columns.filter((node) => node.characteristics && isModel(node)),
  );
  const entries = ['selectionEntries', 'sharedSelectionEntries', 'sharedSelectionEntryGroups'].flatMap((list) =>
    childrenOf(root, list),
  );
  if (entries.filter((entry) => ['unit', 'model'].includes(textOf(entry, 'type'))).length > MOST_UNITS)
    throw new Error(`it has over ${MOST_UNITS} units, which is the limit`);

  const facts: Facts = { units: [], weapons: [] };
  const wargear = new Map<Node, Wargear[]>();
  for (const entry of entries) {
    for (const choice of index.choicesIn(entry)) {
      const isNew = !wargear.has(choice);
      if (isNew) wargear.set(choice, wargearIn(choice, index));
      // Every unit offers much the same wargear that is no weapon, so that is kept once.
      for (const fact of wargear.get(choice)!.filter(({ range }) => isNew || range !== null))
        facts.weapons.push({ ...fact, game, unit: tidyName(nameOf(fact.range === null ? root : entry)) });
    }
    if (facts.weapons.length > MOST_FACTS) throw new Error(`it has over ${MOST_FACTS} weapons, which is the limit`);
    const unit = unitFactOf(entry, index);
    if (unit) facts.units.push({ game, ...unit });
  }
  const libraries = childrenOf(root, 'catalogueLinks').map((link) => `“${tidyName(nameOf(link))}”`);
  const warnings =
    facts.units.length === 0 && libraries.length > 0
      ? [`It holds no units itself. They are in ${listed(libraries.slice(0, 5))}, which you also need.`]
      : [];
  return { format: 'BattleScribe catalogue', armies: [], ignored: [], warnings, facts };
}
