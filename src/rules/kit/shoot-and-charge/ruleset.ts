import { z } from 'zod';
import { idSchema, LIMITS } from '../../../game/fields';
import type { PlacedGame, PlacedUnit } from '../../../game/game';
import type { ModelId } from '../../../game/ids';
import type { Ruleset } from '../../ruleset';
import { arrivalPrompts } from '../arrival';
import { objectiveAnswers, objectiveDoubts, type Standing } from '../objectives';
import { PLAIN_DISTANCE } from './encounter';

const targets = z.array(idSchema).max(LIMITS.units).optional();

/** What the kit's moves keep in a unit's state. `arriving`: the players have yet to confirm where it came from reserve. */
export const commonStateSchema = z.object({ firedAt: targets, charging: targets, arriving: z.boolean().optional() });

/** How units stand, by one game's measures. */
interface Positions {
  /** The widest gap between neighbours in a unit. */
  readonly gap: number;
  straysOf(game: PlacedGame, unit: PlacedUnit): ModelId[];
  engagedWith(game: PlacedGame, unit: PlacedUnit): PlacedUnit[];
  movesOf(game: PlacedGame, unit: PlacedUnit): object;
  arrivalFaults(game: PlacedGame, unit: PlacedUnit): string[];
  standingsOf(game: PlacedGame): Standing[];
}

type Common = 'tape' | 'coherency' | 'usesLeaders' | 'splitsFire' | 'regroups' | 'answers' | 'spentModels' | 'prompts';

/** The members of a ruleset that such games share. */
export const commonRules = (own: Positions): Pick<Ruleset, Common> => ({
  tape: PLAIN_DISTANCE,
  coherency: { gap: () => own.gap, strays: own.straysOf },
  usesLeaders: false,
  splitsFire: false,
  regroups: true,
  answers: (game, shooter) => ({
    coherent: own.straysOf(game, shooter).length === 0,
    engaged: own.engagedWith(game, shooter).map(({ id }) => id),
    moves: own.movesOf(game, shooter),
    mayArrive: own.arrivalFaults(game, shooter).length === 0,
    objectives: objectiveAnswers(game, own.standingsOf(game)),
    doubts: objectiveDoubts(own.standingsOf(game)),
  }),
  spentModels: () => [],
  prompts: (game) => arrivalPrompts(game, (unit) => own.arrivalFaults(game, unit)),
});
