import type { Role } from '../../../game/army/loadout';
import type { UnitId } from '../../../game/ids';
import type { PlayState, UnitView } from '../../../play/screens/play-state';

/** What the next tap on the table does while units are being made. */
export type DeployStep =
  | { readonly kind: 'place'; readonly unit: UnitView }
  | { readonly kind: 'edit'; readonly unit: UnitView }
  | { readonly kind: 'name'; readonly unit: UnitView; readonly role?: Role }
  | { readonly kind: 'new'; readonly unit?: undefined };

/** What the player has asked for. The step follows from this and the game, which other screens change too. */
export type Intent =
  | { readonly kind: 'following' | 'new-unit' | 'special-models' }
  | { readonly kind: 'unit'; readonly unit: UnitId }
  | { readonly kind: 'naming'; readonly unit: UnitId; readonly role?: Role };

/** Whatever is due next. */
export const FOLLOWING: Intent = { kind: 'following' };

/** What a unit that has been placed still lacks. The game holds this, so a reload or restart asks again. */
export function openStep(units: readonly UnitView[], skipped: readonly UnitId[] = []): DeployStep | undefined {
  for (const unit of units) {
    if (unit.needsLeader && unit.losses === 0 && !skipped.includes(unit.id)) return { kind: 'name', unit };
    if (unit.asking[0] && !unit.profile.game) return { kind: 'name', unit, role: unit.asking[0] };
  }
  return undefined;
}

/**
 * Army units come up one after the other, so that each costs one tap on its leader. A list builder's unit has many special
 * models, which wait until it is selected or the player asks. Units that are `skipped` stay in reserve, or have their leader named later.
 */
export function deployStep({ units, selection }: PlayState, intent: Intent, skipped: readonly UnitId[]): DeployStep {
  const unit = units.find(({ id }) => 'unit' in intent && id === intent.unit);
  if (unit?.models.length === 0) return { kind: 'place', unit };
  if (unit) return intent.kind === 'naming' ? { kind: 'name', unit, role: intent.role } : { kind: 'edit', unit };
  const asked = units.find(
    ({ id, asking }) => asking[0] && (intent.kind === 'special-models' || id === selection?.unit),
  );
  if (asked) return { kind: 'name', unit: asked, role: asked.asking[0]! };
  const next = units.find(
    ({ id, models, losses, waiting }) => models.length + losses + waiting === 0 && !skipped.includes(id),
  );
  return (
    openStep(units, skipped) ?? (next && intent.kind !== 'new-unit' ? { kind: 'place', unit: next } : { kind: 'new' })
  );
}
