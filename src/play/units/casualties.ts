import { trackFinder, unbound } from '../../game/board/bindings';
import type { Game, Step } from '../../game/game';
import type { ModelId } from '../../game/ids';
import { refuse } from '../../game/refusal';
import { fallenAfter } from '../../game/units/roles';
import { changeUnit, nameOf, takeModels, unitWith } from '../../game/units/units';
import { plural } from '../../game/words/wording';

export function casualties(game: Game, ids: readonly ModelId[]): Step {
  const fallen = [...new Set(ids)].filter((id) => !game.casualties.includes(id));
  if (fallen.length === 0) refuse('no-change', 'Those casualties have already been confirmed.');
  const units = [...new Set(fallen.map((id) => unitWith(game, id)))];
  let next = game;
  const sentences = units.map((unit) => {
    const count = unit.models.filter((model) => fallen.includes(model.id)).length;
    next = changeUnit(next, unit.id, ({ losses = 0 }) => ({
      losses: losses + count,
      fallen: fallenAfter(unit, fallen),
    }));
    // The last model takes over without being asked.
    const [last, ...others] = unit.models.filter((model) => !fallen.includes(model.id));
    if (last && others.length === 0 && unit.leader) next = changeUnit(next, unit.id, () => ({ leader: last.id }));
    if (count === unit.models.length) return `${nameOf(unit)} is wiped out.`;
    const leader = unit.leader && fallen.includes(unit.leader) ? ', its leader among them' : '';
    return `${nameOf(unit)} loses ${count === 1 && leader ? 'its leader' : plural(count, 'model') + leader}.`;
  });
  // A casualty keeps its track, so that a wreck left on the table is not taken for a new model.
  const tracksOf = trackFinder(game);
  const byHand = fallen.filter((id) => tracksOf([id]).length === 0);
  return {
    game: { ...unbound(takeModels(next, fallen)[0], byHand), casualties: [...game.casualties, ...fallen] },
    text: sentences.join(' '),
  };
}
