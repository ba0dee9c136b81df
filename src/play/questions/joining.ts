import type { Board } from '../../game/board/board';
import type { PlacedUnit } from '../../game/game';
import { isOnTable, nameOf, sameSide } from '../../game/units/units';
import { plural } from '../../game/words/wording';
import { centerOf } from '../../geometry/footprint';
import { average } from '../../geometry/vector';
import type { PlayCommand } from '../commands';
import type { Button } from '../screens/play-state';
import { roomIn, type Newcomers } from '../units/newcomers';
import { dismissal, type Draft } from './draft';

const MOST_SPOTS = 6;

const joining = (unit: PlacedUnit, { models }: Newcomers): PlayCommand => ({
  type: 'assign',
  unit: unit.id,
  models: [...models],
  ifFree: true,
});

function doing({ models, aboard }: PlacedUnit): string {
  if (models.length > 0) return '';
  return aboard ? ', disembarking' : ', arriving from reserve';
}

function aboutOneGroup(group: Newcomers): Draft {
  const { models, units } = group;
  const [id, unit, count] = [`join-${models[0]!}`, units[0]!, plural(models.length, 'new model')];
  if (units.length === 1) {
    const text = isOnTable(unit)
      ? `${count} ${models.length === 1 ? 'stands' : 'stand'} with ${nameOf(unit)}.`
      : `${count} could be ${nameOf(unit)}${doing(unit)}.`;
    const join: Button = { label: 'Join', weight: 'main', command: joining(unit, group) };
    return { id, text, models, buttons: [join, dismissal('Not theirs', id, models)] };
  }
  const oneSide = units.every((other) => sameSide(other, unit));
  const offers = units.map((one): Button => {
    const label = `Join ${nameOf(one)}${oneSide ? '' : ` (${one.side})`}`;
    return { label, weight: one === unit ? 'main' : undefined, command: joining(one, group) };
  });
  const text = `${count} could be ${units.map(nameOf).join(' or ')}.`;
  return { id, text, models, buttons: [...offers, dismissal(units.length === 2 ? 'Neither' : 'None', id, models)] };
}

/** A unit cannot be all of these, so one question asks which. */
function aboutRivals({ miniatures }: Board, unit: PlacedUnit, groups: readonly Newcomers[]): Draft {
  const [id, models] = [`join-${unit.id}`, groups.flatMap((group) => group.models)];
  const spots = groups.slice(0, MOST_SPOTS).map((group) => ({
    at: average(group.models.map((model) => centerOf(miniatures.get(model)!.footprint))),
    command: joining(unit, group),
  }));
  const who = isOnTable(unit) ? `belongs to ${nameOf(unit)}` : `is ${nameOf(unit)}${doing(unit)}`;
  const text = `${plural(models.length, 'new model')}. Which ${who}?`;
  return { id, text, models, spots, buttons: [dismissal('None', id, models)] };
}

/** One question for each unit, however many groups could be it. */
export function aboutNewcomers(board: Board, newcomers: readonly Newcomers[]): Draft[] {
  return [...new Set(newcomers.map(({ units }) => units[0]!))].map((unit) => {
    const groups = newcomers.filter(({ units }) => units[0] === unit);
    const models = groups.flatMap((group) => group.models);
    if (groups.length > 1 && isOnTable(unit) && models.length <= roomIn(unit)) {
      return aboutOneGroup({ models, units: [unit] });
    }
    // With a choice of units, the other groups are asked about once this one is settled.
    return groups.length === 1 || groups[0]!.units.length > 1
      ? aboutOneGroup(groups[0]!)
      : aboutRivals(board, unit, groups);
  });
}
