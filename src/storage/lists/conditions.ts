import { nameOf } from './battlescribe';
import { childrenOf, textOf, type Node } from './xml';

/** A catalogue changes things by conditions on what an army has chosen. It is read as for an army that has chosen nothing. */

/** Undefined where that does not settle it. */
type Truth = boolean | undefined;

const all = (truths: readonly Truth[]): Truth =>
  truths.includes(false) ? false : truths.includes(undefined) ? undefined : true;
const any = (truths: readonly Truth[]): Truth =>
  truths.includes(true) ? true : truths.includes(undefined) ? undefined : false;

function holds(condition: Node): Truth {
  const value = Number(textOf(condition, 'value'));
  const ofNone: Record<string, Truth> = {
    lessThan: value > 0,
    atMost: value >= 0,
    equalTo: value === 0,
    notEqualTo: value !== 0,
    atLeast: value <= 0,
    greaterThan: value < 0,
  };
  const type = textOf(condition, 'type');
  return Object.hasOwn(ofNone, type) ? ofNone[type] : undefined;
}

const truthsIn = (node: Node): Truth[] => [
  ...childrenOf(node, 'conditions').map(holds),
  ...childrenOf(node, 'conditionGroups').map((group) => (textOf(group, 'type') === 'or' ? any : all)(truthsIn(group))),
];

/** The modifiers of one of a node's fields, in order, and whether each applies. */
function modifiersOf(node: Node, field: string, outer: Truth[] = []): { modifier: Node; applies: Truth }[] {
  return [
    ...childrenOf(node, 'modifiers')
      .filter((modifier) => textOf(modifier, 'field') === field)
      .map((modifier) => ({ modifier, applies: all([...outer, ...truthsIn(modifier)]) })),
    ...childrenOf(node, 'modifierGroups').flatMap((group) => modifiersOf(group, field, [...outer, ...truthsIn(group)])),
  ];
}

/** Whether it is there for certain, with no detachment or upgrade to bring it. */
export function isGranted(node: Node): boolean {
  let hidden = textOf(node, 'hidden') === 'true';
  for (const { modifier, applies } of modifiersOf(node, 'hidden')) {
    const hides = textOf(modifier, 'value') === 'true';
    if (applies ?? hides) hidden = hides;
  }
  return !hidden;
}

/** A rule's number is added to its name, as in "Lone Operative 18". */
export const fullNameOf = (node: Node): string =>
  modifiersOf(node, 'name')
    .filter(({ modifier, applies }) => applies && textOf(modifier, 'type') === 'append')
    .reduce((name, { modifier }) => `${name} ${textOf(modifier, 'value')}`, nameOf(node));
