import type { UnitId } from '../../game/ids';
import { capitalised } from '../../game/words/wording';
import type { PlayCommand, PlayState } from '../../protocol/play';

const inWords = (name: string): string => name.replace(/(?<=[a-z])(?=[A-Z])|-/g, ' ').toLowerCase();

/** Names a tap for its player, as in "Fire (Troopers → Warriors)". */
export function describeTap(command: PlayCommand, { units }: Pick<PlayState, 'units'>): string {
  const { name, value } = command.type === 'move' ? command.move : { name: command.type, value: undefined };
  const about = (command.type === 'move' ? command.move : command) as { unit?: UnitId; target?: UnitId };
  const names = [about.unit, about.target].flatMap((id) => units.find((unit) => unit.id === id)?.profile.name ?? []);
  const what = capitalised(inWords(value ? `${name}: ${value}` : name));
  return names.length > 0 ? `${what} (${names.join(' → ')})` : what;
}
