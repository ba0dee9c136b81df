import { batch } from '@preact/signals-core';
import { refuse } from '../../game/refusal';
import { fitted } from '../../game/table/layout';
import { commandsOn, isTap, type Definition, type Traits } from '../../play/command';
import { checkOccasion, wasTaken } from '../../play/history/admission';
import type { Tap } from '../../play/history/taps';
import type { Cause, Match } from '../../play/match';
import type { Playing } from '../../play/playing';
import type { Library } from '../library/library';
import type { Notify } from '../notices';
import type { GameKeeper } from './game-keeper';

/** The host's door for players' phones. */
export interface Phones {
  turnOn(): Promise<void>;
  turnOff(): Promise<void>;
  revoke(): Promise<void>;
}

export interface MatchParts {
  readonly keeper: GameKeeper;
  readonly library: Library;
  readonly phones?: Phones;
  readonly notify: Notify;
  readonly traits: Readonly<Record<string, Traits>>;
}

/** What the commands of the library and of a game's history act on. */
export interface AtMatch extends MatchParts, Playing {
  readonly match: Match;
  readonly action: Cause['action'];
  readonly byHost: boolean;
}

export const command = commandsOn<AtMatch>();

/** The one way of every command, once it has been read and has had its turn. */
export async function carryOut<Parts extends MatchParts>(
  parts: Parts,
  definition: Definition<Parts & AtMatch, Cause['action']>,
  input: Cause['action'],
  tap?: Tap,
): Promise<unknown> {
  const { keeper, library } = parts;
  const { match } = keeper;
  const { effect, role, needsLive, asksFirst, countsAs } = definition;
  if (effect === 'game') await keeper.caughtUp();
  if (tap && isTap(definition)) {
    const journal = match.history.journal.value;
    if (wasTaken(journal, tap)) return undefined;
    // Files, armies and house rules belong to no phase.
    if (role === 'player') checkOccasion(journal, match.game.value, match.ruleset.value, tap);
  }
  if (!match.live.value && (typeof needsLive === 'function' ? needsLive(input) : needsLive))
    refuse('paused', 'That must wait until the camera sees the table again.');

  const action = tap?.seen ? { ...input, tap: tap.id } : input;
  const mayAsk = (countsAs === 'play' || asksFirst?.(input)) && tap?.seen && !tap.anyway;
  const context: Parts & AtMatch = {
    ...parts,
    match,
    action,
    byHost: tap?.byHost ?? true,
    get situation() {
      return match.situation;
    },
    take(deed) {
      const lesson = deed.teaches && library.armies.known.lessonOf(deed.teaches);
      match.take({ action, mayAsk, lesson }, deed);
      if (deed.teaches) library.armies.learn(deed.teaches);
    },
    attend: (change) => match.attend(change),
    layoutCalled: (name) => fitted(library.layouts.get(name), match.game.value),
  };
  return batch(() => definition.run(context, input));
}
