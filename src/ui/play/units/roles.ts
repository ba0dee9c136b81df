import type { ModelId } from '../../../game/ids';
import type { Role } from '../../../game/army/loadout';
import type { Command } from '../../connection/commands';
import type { UnitView } from '../../../play/screens/play-state';

export const holdsRole = ({ carriers, members }: UnitView, model: ModelId, { kind, name }: Role): boolean =>
  (kind === 'weapon' ? carriers : members)[model] === name;

/** Gives a model a role, or takes it away if the model has it. */
export function roleCommand(unit: UnitView, model: ModelId, role: Role): Command {
  const name = holdsRole(unit, model, role) ? undefined : role.name;
  return role.kind === 'weapon' ? { type: 'arm', model, weapon: name } : { type: 'set-group', model, group: name };
}
