import { asTaped, bodiesOf, isWhollyWithin, layTape } from '../../game/board/measuring';
import { isOnTable, nameOf, sameSide, unitById } from '../../game/units/units';
import { outerRadius, spot } from '../../geometry/footprint';
import { edgeOf, lengthText, reaches, reachText, type Tape } from '../../geometry/tape';
import { envelopeOf, HALO, pointNearest, ringOn } from '../../overlay/play/outlines';
import { labelSizes, sideTones } from '../../overlay/play/styles';
import { labelAnchor } from '../../overlay/play/table-layer';
import { rangesOf } from '../../rules/kit/shooting';
import type { Threat } from '../../rules/planning';
import { chosenOf, footprintsOf, type Answer, type Asking } from './answer';

const USUAL_AURA = 6;

interface Ring extends Threat {
  /** It is a range, which the game may round down. A move never is, nor a length of the player's own that is no whole inch. */
  readonly isRange?: boolean;
}

/** The ruleset's threats, then the usual move plus each weapon's range. */
function threatsOf({ game, planning, ruleset, tape, unit, chosen }: Asking): Ring[] {
  const pace = planning.paces(game, unit)[0];
  const move = pace?.inches ?? 0;
  const isRange = Number.isInteger(move);
  const shooting = rangesOf(ruleset.armed?.(unit) ?? unit).flatMap(({ range, names, bearers }): Ring[] => {
    const around = bearers.filter((model) => chosen.models.includes(model)).map(({ footprint }) => footprint);
    const name = [...(move ? [pace!.name] : []), names[0]].join(' + ');
    return around.length > 0 ? [{ name, inches: move + (isRange ? range : edgeOf(tape, range)), around, isRange }] : [];
  });
  return [...planning.threats(game, chosen).filter(({ inches }) => inches > 0), ...shooting];
}

export function rings(asking: Asking): Answer {
  const { aid, game, tape: forRanges, unit, chosen } = asking;
  const offered = [...threatsOf(asking), { name: 'Aura', inches: USUAL_AURA, isRange: true }];
  const own = aid.radius !== undefined && { name: 'Ring', inches: aid.radius };
  const ring: Ring = own
    ? { ...own, isRange: Number.isInteger(own.inches) && !forRanges.centimetres }
    : chosenOf(offered, aid)!;
  const tapeFor = ({ isRange }: Ring): Tape => (isRange ? forRanges : { ...forRanges, roundsDown: false });
  const titleOf = (one: Ring): string => `${one.name} ${reachText(tapeFor(one), one.inches)}`;
  const tape = tapeFor(ring);
  const sources = bodiesOf(game, chosen).filter(({ footprint }) => ring.around?.includes(footprint) ?? true);
  const toneOf = sideTones(game);
  const others = game.units.map((other) =>
    other === unit ? { ...unit, models: unit.models.filter((model) => !chosen.models.includes(model)) } : other,
  );
  const within = others.filter(isOnTable).flatMap((other) => {
    const [models, taped] = [bodiesOf(game, other), asTaped(game, tape, unit, unitById(game, other.id))];
    const lines = models.map((body) => {
      const seen = layTape(tape, sources, [body]);
      const line = taped(seen);
      return { body, ...line, limit: ring.inches - (line.distance - seen.distance) };
    });
    const nearest = lines.reduce((a, b) => (b.distance < a.distance ? b : a));
    const isWithin = (distance: number): boolean => reaches(tape, distance, ring.inches);
    const isClose =
      isWithin(nearest.distance - (nearest.error ?? 0)) !== isWithin(nearest.distance + (nearest.error ?? 0));
    const inside = lines.filter(({ distance }) => isWithin(distance));
    if (inside.length === 0 && !isClose) return [];
    const wholly = inside.filter(
      ({ body, distance, limit }) =>
        isWithin(distance + 2 * outerRadius(body.footprint)) ||
        isWhollyWithin({ ...tape, roundsDown: false }, sources, body, limit + edgeOf(tape, ring.inches) - ring.inches),
    ).length;
    const all = wholly === models.length;
    const some = models.length > 1 ? `Within: ${inside.length} of ${models.length} models, ${wholly} wholly` : 'Within';
    const text = isClose ? 'Too close to call' : all ? 'Wholly within' : some;
    return { other, all, isClose, distance: nearest.distance, error: nearest.error, text };
  });
  within.sort((a, b) => Number(sameSide(a.other, unit)) - Number(sameSide(b.other, unit)) || a.distance - b.distance);

  const around = sources.map(({ footprint }) => footprint);
  const outline = ringOn(game.table, around, edgeOf(tape, ring.inches), { tone: 'yellow', width: 0.13 });
  const onRing = pointNearest(outline, [game.table.width / 2, game.table.depth / 2]);
  const [size, title] = [labelSizes(game.table).small, titleOf(ring)];
  return {
    choices: offered.map(titleOf),
    notes: [
      { text: `${title}, in a straight line${within.length > 0 ? '' : ': no unit is within it'}`, tone: 'yellow' },
    ],
    rows: within.map(({ other, distance, error, text }) => ({
      name: nameOf(other),
      tone: toneOf(other.side),
      range: lengthText(tape, distance, error),
      lines: [text],
    })),
    lines: [
      ...outline,
      ...within.flatMap(({ other, all }) =>
        envelopeOf(footprintsOf(other), HALO, { tone: 'yellow', width: 0.1, dashed: !all || undefined }),
      ),
    ],
    labels: [
      ...(onRing ? [{ beside: spot(onRing), text: title, size, tone: 'yellow' } as const] : []),
      ...within.map(({ other, all, isClose }) => ({
        beside: labelAnchor(other),
        text: isClose ? 'within?' : all ? 'wholly within' : 'within',
        size,
        tone: 'yellow' as const,
      })),
    ],
  };
}
