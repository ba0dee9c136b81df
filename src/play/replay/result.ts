import type { PlacedGame } from '../../game/game';
import { sameSide, sidesOf } from '../../game/units/units';
import { capitalised } from '../../game/words/wording';
import type { Ruleset } from '../../rules/ruleset';

export interface SideResult {
  readonly name: string;
  /** The armies that it fielded, if its units came from any. */
  readonly army?: string;
  /** In a game that keeps one. */
  readonly score?: number;
  readonly models: number;
  readonly losses: number;
}

/** How each side that has units stands. */
export function resultOf(game: PlacedGame, ruleset: Ruleset): SideResult[] {
  const scores = ruleset.scoreboard?.(game).sides;
  return sidesOf(game).flatMap((name) => {
    const isOurs = (one: { side: string }): boolean => sameSide(one, { side: name });
    const units = game.units.filter(isOurs);
    if (units.length === 0) return [];
    return {
      name,
      army: [...new Set(units.flatMap(({ army }) => army ?? []))].join(' and ') || undefined,
      score: scores?.find(isOurs)?.score,
      models: units.reduce((sum, { models, waiting = [] }) => sum + models.length + waiting.length, 0),
      losses: units.reduce((sum, { losses = 0 }) => sum + losses, 0),
    };
  });
}

const calledOf = ({ name, army }: SideResult): string => army ?? capitalised(name);

export const opponentsText = (sides: readonly SideResult[]): string => sides.map(calledOf).join(' v ');

/** Such as "Rust Covenant 12 – 8 Lantern Company". */
export function resultText(sides: readonly SideResult[]): string {
  const [first, second] = sides;
  if (first?.score === undefined) return opponentsText(sides);
  if (second && sides.length === 2) return `${calledOf(first)} ${first.score} – ${second.score} ${calledOf(second)}`;
  return sides.map((side) => `${calledOf(side)} ${side.score}`).join(', ');
}
