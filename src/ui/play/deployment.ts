import { specialWeapons } from '../../game/army';
import type { PlayState, UnitView } from '../../protocol/play-state';

/** What the next tap on the table does while units are being made. */
export type DeployStep =
  | { readonly kind: 'place' | 'leader' | 'edit'; readonly unit: UnitView }
  | { readonly kind: 'weapon'; readonly unit: UnitView; readonly weapon: string }
  | { readonly kind: 'new'; readonly unit?: undefined };

/** Where the player has got to. */
export interface Deploying {
  /** The unit chosen from the list; null to make a unit that is in no army. */
  readonly chosen?: string | null;
  /** A model of the unit just placed, which may still need its leader and special weapons pointed out. */
  readonly placed?: string;
  /** In the chosen unit, the next tap names the leader (true) or the carrier of this weapon. */
  readonly naming?: true | string;
  /** Units left in reserve. */
  readonly skipped: readonly string[];
}

const lacksCarrier = ({ carriers, models }: UnitView, name: string, count = 1): boolean =>
  Object.keys(carriers).length < models.length && Object.values(carriers).filter((one) => one === name).length < count;

/** Army units come up one after the other, so that each costs one tap on its leader. */
export function deployStep({ units, ruleset }: PlayState, { chosen, placed, naming, skipped }: Deploying): DeployStep {
  const last = units.find(({ models }) => placed !== undefined && models.includes(placed));
  if (last) {
    if (ruleset.usesLeaders && !last.leader) return { kind: 'leader', unit: last };
    const weapon = specialWeapons(last.profile).find(({ name, count }) => lacksCarrier(last, name, count));
    if (weapon) return { kind: 'weapon', unit: last, weapon: weapon.name };
  }
  const unit = units.find(({ id }) => id === chosen);
  if (unit?.models.length === 0) return { kind: 'place', unit };
  if (unit && naming) return naming === true ? { kind: 'leader', unit } : { kind: 'weapon', unit, weapon: naming };
  if (unit) return { kind: 'edit', unit };
  const next = units.find(({ id, models, losses }) => models.length === 0 && losses === 0 && !skipped.includes(id));
  return next && chosen !== null ? { kind: 'place', unit: next } : { kind: 'new' };
}
