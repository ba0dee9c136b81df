import type { PlacedGame, PlacedModel, PlacedUnit } from '../../game/game';
import { heightOf, weaponsOf } from '../../game/army/loadout';
import { layTape } from '../../game/board/measuring';
import { isOnTable, modelsOnTable, nameOf, sameSide } from '../../game/units/units';
import { outerRadius, outlineOf, spot } from '../../geometry/footprint';
import { edgesOf } from '../../geometry/polygon';
import type { Figure } from '../../geometry/sight';
import { edgeOf, lengthText, limitText, reaches, type Tape } from '../../geometry/tape';
import { apart, lerp } from '../../geometry/vector';
import { envelopeOf, HALO, pointNearest, ringOn } from '../../overlay/play/outlines';
import { labelSizes, sideTones } from '../../overlay/play/styles';
import { labelAnchor } from '../../overlay/play/table-layer';
import type { Threat } from '../../rules/planning';
import { chosenOf, footprintsOf, type Answer, type Asking } from './answer';
import type { Planning } from '../../rules/ruleset';

const USUAL_AURA = 6;
/** Inches between the spots of a rim that are tried. */
const RIM_STEP = 0.25;

interface Ring extends Threat {
  /** A move is never rounded, whatever the game does to ranges. */
  readonly isMove?: boolean;
}

/** The ruleset's threats, then the usual move plus each weapon's range. */
function threatsOf(game: PlacedGame, planning: Planning, unit: PlacedUnit): Ring[] {
  const pace = planning.paces(game, unit)[0];
  const armed = modelsOnTable(unit).flatMap((model) =>
    weaponsOf(unit, model).flatMap(({ name, range }) => (range ? { name, range, model } : [])),
  );
  const shooting = [...new Set(armed.map(({ range }) => range))].map((range) => {
    const carriers = armed.filter((one) => one.range === range);
    return {
      name: [...(pace?.inches ? [pace.name] : []), carriers[0]!.name].join(' + '),
      inches: (pace?.inches ?? 0) + range,
      around: carriers.map(({ model }) => model.footprint),
    };
  });
  const moves = planning
    .threats(game, unit)
    .flatMap((threat) => (threat.inches > 0 ? { ...threat, isMove: true } : []));
  return [...moves, ...shooting];
}

const figuresOf = (unit: PlacedUnit): (PlacedModel & Figure)[] =>
  modelsOnTable(unit).map((model) => ({ ...model, height: heightOf(unit, model) }));

/** Whether every part of a base is within `inches` of some source; not all need be so of the same one. */
export function isWhollyWithin(tape: Tape, sources: readonly Figure[], model: Figure, inches: number): boolean {
  return edgesOf(outlineOf(model.footprint, 0.002)).every(([a, b]) => {
    const steps = Math.ceil(apart(a, b) / RIM_STEP);
    return Array.from({ length: steps }, (_, i) => spot(lerp(a, b, i / steps))).every((footprint) =>
      reaches(tape, layTape(tape, sources, [{ ...model, footprint }]).distance, inches),
    );
  });
}

export function rings({ aid, game, planning, tape: forRanges, unit, chosen }: Asking): Answer {
  const offered = [...threatsOf(game, planning, chosen), { name: 'Aura', inches: USUAL_AURA }];
  const ring: Ring = aid.radius === undefined ? chosenOf(offered, aid)! : { name: 'Ring', inches: aid.radius };
  const tape = ring.isMove ? { ...forRanges, roundsDown: false } : forRanges;
  const sources = figuresOf(chosen).filter(({ footprint }) => ring.around?.includes(footprint) ?? true);
  const toneOf = sideTones(game);
  const others = game.units.map((other) =>
    other === unit ? { ...unit, models: unit.models.filter((model) => !chosen.models.includes(model)) } : other,
  );
  const within = others.filter(isOnTable).flatMap((other) => {
    const models = figuresOf(other);
    const gaps = models.map((model) => layTape(tape, sources, [model]).distance);
    const inside = models.filter((_, i) => reaches(tape, gaps[i]!, ring.inches));
    if (inside.length === 0) return [];
    const isWholly = (model: Figure): boolean =>
      reaches(tape, gaps[models.indexOf(model as PlacedModel)]! + 2 * outerRadius(model.footprint), ring.inches) ||
      isWhollyWithin(tape, sources, model, ring.inches);
    const wholly = inside.filter(isWholly).length;
    const some = `Within: ${inside.length} of ${models.length} models, ${wholly} wholly`;
    const all = wholly === models.length;
    return {
      other,
      all,
      distance: Math.min(...gaps),
      text: all ? 'Wholly within' : models.length > 1 ? some : 'Within',
    };
  });
  within.sort((a, b) => Number(sameSide(a.other, unit)) - Number(sameSide(b.other, unit)) || a.distance - b.distance);

  const around = sources.map(({ footprint }) => footprint);
  const outline = ringOn(game.table, around, edgeOf(tape, ring.inches), { tone: 'yellow', width: 0.13 });
  const onRing = pointNearest(outline, [game.table.width / 2, game.table.depth / 2]);
  const [size, title] = [labelSizes(game.table).small, `${ring.name} ${limitText(tape, ring.inches)}`];
  return {
    choices: offered.map(({ name, inches }) => `${name} ${limitText(tape, inches)}`),
    notes: [
      { text: `${title}, in a straight line${within.length > 0 ? '' : ': no unit is within it'}`, tone: 'yellow' },
    ],
    rows: within.map(({ other, distance, text }) => ({
      name: nameOf(other),
      tone: toneOf(other.side),
      range: lengthText(tape, distance),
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
      ...within.map(({ other, all }) => ({
        beside: labelAnchor(other),
        text: all ? 'wholly within' : 'within',
        size,
        tone: 'yellow' as const,
      })),
    ],
  };
}
