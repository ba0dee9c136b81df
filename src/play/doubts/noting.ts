import type { Step } from '../../game/game';
import { findUnit, isOnTable } from '../../game/units/units';
import { weighed } from '../../rules/doubt/weigh';
import type { Move } from '../../rules/ruleset';
import type { Situation } from '../playing';
import { withFlaws } from './flaws';
import { movedIn } from './moved-terrain';

/** The log keeps the verdict that a move rested on, and so says what was unsure about it. */
export function notingDoubts(situation: Situation, move: Move, step: Step): Step {
  const { game, ruleset, terrain } = situation;
  const [shooter, target] = [findUnit(game, move.unit), findUnit(game, move.target)];
  if (!shooter || !target || !step.detail || ![shooter, target].every(isOnTable)) return step;
  const moved = movedIn(game.terrain, terrain.gone.value, terrain.open.value);
  const [verdict] = withFlaws(
    situation,
    shooter,
    weighed(ruleset, game, shooter, [ruleset.verdict(game, shooter, target)], moved),
  );
  const doubts = verdict!.doubts?.map(({ text }) => text) ?? [];
  if (doubts.length === 0) return step;
  return { ...step, detail: [step.detail, 'In doubt:', ...doubts].join(' '), inputs: { ...step.inputs, doubts } };
}
