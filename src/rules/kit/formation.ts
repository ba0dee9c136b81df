import type { ModelId } from '../../game/ids';
import { RANGE_SLACK } from '../../geometry/distance';
import { memoised } from '../../geometry/memoised';
import { errorBetween, type Fighter } from './battlefield';

/** How a unit must stand. `slack` is what to allow on a distance: nobody is accused of what the camera's error could explain. */
export interface Formation {
  /** Each model needs one such neighbour. */
  links(a: Fighter, b: Fighter, slack: number): boolean;
  /** Every two models must be this near. */
  near(a: Fighter, b: Fighter, slack: number): boolean;
  /** The links must join the whole unit. */
  readonly oneChain: boolean;
}

const slackFor = (a: Fighter, b: Fighter): number => RANGE_SLACK + errorBetween(a, b);

/** The groups that links join, largest first. */
function chainsOf(fighters: readonly Fighter[], { links }: Formation): Fighter[][] {
  const left = new Set(fighters);
  const chains: Fighter[][] = [];
  for (const first of left) {
    const chain = [first];
    left.delete(first);
    for (const member of chain) {
      for (const other of left)
        if (links(member, other, slackFor(member, other)) && left.delete(other)) chain.push(other);
    }
    chains.push(chain);
  }
  return chains.sort((a, b) => b.length - a.length);
}

/** Few models to blame for all the pairs that are too far apart: each time, the one in most of them. */
function farFlung(fighters: readonly Fighter[], { near }: Formation): Fighter[] {
  const farFrom = fighters.map((a) => new Set(fighters.filter((b) => a !== b && !near(a, b, slackFor(a, b)))));
  const blamed: Fighter[] = [];
  for (;;) {
    const worst = farFrom.reduce((most, far, i) => (far.size > farFrom[most]!.size ? i : most), 0);
    if (!farFrom[worst]?.size) return blamed;
    blamed.push(fighters[worst]!);
    farFrom[worst].clear();
    for (const far of farFrom) far.delete(fighters[worst]!);
  }
}

/** The models that stand out of coherency. A change of house rules makes new fighters, so the answer is kept by them. */
export const straysFrom = memoised((fighters: readonly Fighter[], formation: Formation): ModelId[] => {
  const [, ...others] = chainsOf(fighters, formation);
  const loose = others.filter((chain) => formation.oneChain || chain.length === 1).flat();
  // If no model has a neighbour, the first stands for the unit and the rest have strayed.
  const rest = fighters.filter((fighter) => !loose.includes(fighter));
  return [...loose, ...farFlung(rest, formation)].map(({ model }) => model.id);
});
