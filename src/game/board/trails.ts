import { centerOf, type Footprint } from '../../geometry/footprint';
import { apart } from '../../geometry/vector';
import type { Board } from './board';
import type { Unit } from '../game';
import { hasLeft } from './miniature';

/** From where a model stood to where it came to rest. The camera does not see the way between. */
export interface Trail {
  readonly unit: Unit;
  readonly from: Footprint;
  readonly to: Footprint;
  readonly distance: number;
}

export interface Changes {
  readonly trails: readonly Trail[];
  /** The casualties, where they last stood. */
  readonly fallen: readonly { readonly unit: Unit; readonly footprint: Footprint }[];
}

export const NO_CHANGES: Changes = { trails: [], fallen: [] };

/** What has happened on the table between two boards of one game. */
export function changesBetween(before: Board, after: Board): Changes {
  const trails = after.game.units.flatMap((unit) =>
    unit.models.flatMap(({ id, footprint: to, missing }) => {
      const from = before.miniatures.get(id)?.footprint;
      if (!from || missing || !hasLeft(to, centerOf(from))) return [];
      return { unit, from, to, distance: apart(centerOf(from), centerOf(to)) };
    }),
  );
  const casualties = new Set(after.game.casualties);
  const fallen = before.game.units.flatMap((unit) =>
    unit.models.filter(({ id }) => casualties.has(id)).map(({ footprint }) => ({ unit, footprint })),
  );
  return { trails, fallen };
}
