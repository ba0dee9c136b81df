import type { UnitId } from '../../game/ids';
import { capitalised } from '../../game/words/wording';
import type { PlayState } from '../../play/screens/play-state';
import type { Command } from './commands';

/** Names a tap for its player, by what it does and to whom, as in "Fire (Troopers → Warriors)". */
export function describeTap(what: string, command: Command, { units }: Pick<PlayState, 'units'>): string {
  const about = ('move' in command ? command.move : command) as { side?: string; unit?: UnitId; target?: UnitId };
  const names = [about.unit, about.target].flatMap((id) => units.find((unit) => unit.id === id)?.profile.name ?? []);
  const whom = names.join(' → ') || capitalised(about.side ?? '');
  return whom ? `${what} (${whom})` : what;
}
