import { capitalised } from '../../game/words/wording';
import type { PlayState } from '../../play/screens/play-state';
import type { Command } from './commands';

/** Names a tap for its player, by what it does and to whom, as in "Fire (Troopers → Warriors)". */
export function describeTap(what: string, command: Command, { units }: Pick<PlayState, 'units'>): string {
  // Declared and not cast, so that no command can give one of these names to something else.
  const about: { type?: string; side?: string; unit?: string; target?: string } =
    'move' in command ? command.move : command;
  const names = [about.unit, about.target].flatMap((id) => units.find((unit) => unit.id === id)?.profile.name ?? []);
  const whom = names.join(' → ') || capitalised(about.side ?? '');
  return whom ? `${what} (${whom})` : what;
}
