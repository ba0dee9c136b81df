import type { UnitId } from '../../../game/ids';
import type { Role } from '../../../game/army/loadout';
import type { PlayState, UnitView } from '../../../protocol/play-state';

/** What the next tap on the table does while units are being made. */
export type DeployStep =
  | { readonly kind: 'place' | 'leader' | 'edit'; readonly unit: UnitView }
  | { readonly kind: 'role'; readonly unit: UnitView; readonly role: Role }
  | { readonly kind: 'new'; readonly unit?: undefined };

/** Where the player has got to. */
export interface Deploying {
  /** The unit chosen from the list; null to make a unit that is in no army. */
  readonly chosen?: UnitId | null;
  /** In the chosen unit, the next tap names the leader (true) or a model with this role. */
  readonly naming?: true | Role;
  /** The player has asked to point out the special models of units from list builders. */
  readonly thorough?: boolean;
  /** Units left in reserve, or with their leader to be named later. */
  readonly skipped: readonly UnitId[];
}

/** What a unit that has been placed still lacks. The game holds this, so a reload or restart asks again. */
export function openStep(units: readonly UnitView[], skipped: readonly UnitId[] = []): DeployStep | undefined {
  for (const unit of units) {
    if (unit.needsLeader && unit.losses === 0 && !skipped.includes(unit.id)) return { kind: 'leader', unit };
    if (unit.asking[0] && !unit.profile.game) return { kind: 'role', unit, role: unit.asking[0] };
  }
  return undefined;
}

/**
 * Army units come up one after the other, so that each costs one tap on its leader. A list builder's unit has many special
 * models, which wait until it is selected or the player asks.
 */
export function deployStep(
  { units, selection }: PlayState,
  { chosen, naming, skipped, thorough }: Deploying,
): DeployStep {
  const unit = units.find(({ id }) => id === chosen);
  if (unit?.models.length === 0) return { kind: 'place', unit };
  if (unit && naming) return naming === true ? { kind: 'leader', unit } : { kind: 'role', unit, role: naming };
  if (unit) return { kind: 'edit', unit };
  const asked = units.find(({ id, asking }) => asking[0] && (thorough || id === selection?.unit));
  if (asked) return { kind: 'role', unit: asked, role: asked.asking[0]! };
  const next = units.find(
    ({ id, models, losses, waiting }) => models.length + losses + waiting === 0 && !skipped.includes(id),
  );
  return openStep(units, skipped) ?? (next && chosen !== null ? { kind: 'place', unit: next } : { kind: 'new' });
}
