import { onBase } from '../../game/army/base';
import type { PlacedGame, PlacedModel, PlacedUnit } from '../../game/game';
import { freeModelId } from '../../game/ids';
import { floorsOver, SAME_FLOOR, type Standing } from '../../game/table/levels';
import { enemiesOf, isOnTable, modelsOnTable, nameOf, profileOf, unitById } from '../../game/units/units';
import { plural } from '../../game/words/wording';
import { placingOf } from '../../geometry/boundary';
import { centerOf, moveFootprint, outerRadius, spot, turnFootprint } from '../../geometry/footprint';
import { circled, closestPair } from '../../geometry/nearest';
import { BRUSH } from '../../geometry/route/going';
import { routeFor } from '../../geometry/route/route';
import { JITTER } from '../../geometry/same-place';
import { tableCorners, toRadians, type Point } from '../../geometry/spaces';
import { lengthText, limitText, strideText } from '../../geometry/tape';
import { add, apart, average, clamp, rotate, subtract } from '../../geometry/vector';
import { ghostLayer, prospectTone, type Prospect } from '../../overlay/play/ghost-layer';
import { allowsShot, graveDoubts } from '../../rules/doubt/trial';
import { headlineOf, weighedAlone } from '../../rules/doubt/weigh';
import type { Pace } from '../../rules/planning';
import type { AidNote, AidRow } from './aid';
import type { Verdict } from '../../rules/ruleset';
import { footprintsOf, type Answer, type Asking } from './answer';
import { baseOf } from './arrival';
import { endsBarred, passagesFor, standingOf } from './footing';

const GAP_IN_BLOCK = 0.5;
/** For a hull that the camera has never seen. */
const USUAL_HULL = { shape: 'rect', lengthMm: 115, widthMm: 75 } as const;
const MOST_IN_BLOCK = 60;

/** A unit in reserve, drawn up in a block. */
function drawnUp(game: PlacedGame, unit: PlacedUnit): PlacedModel[] {
  const listed = baseOf(unit);
  const base = onBase(spot([0, 0]), listed.shape === 'hull' ? USUAL_HULL : listed);
  const count = Math.min(MOST_IN_BLOCK, unit.waiting?.length || profileOf(unit).size);
  const [columns, spacing] = [Math.ceil(Math.sqrt(count)), 2 * outerRadius(base) + GAP_IN_BLOCK];
  const taken = new Set(game.units.flatMap(({ models }) => models.map(({ id }) => id)));
  return Array.from({ length: count }, (_, i) => ({
    ...(unit.waiting?.[i] ?? { id: freeModelId(`ghost-${i}`, taken) }),
    footprint: moveFootprint(base, [(i % columns) * spacing, Math.floor(i / columns) * spacing]),
  }));
}

/** A ghost stays on its floor as far as that goes, and is otherwise on the ground, or the hill or roof that is there. */
const levelAt = ({ terrain }: PlacedGame, elevation: number, at: Point): number =>
  floorsOver(terrain, at).find(({ height }) => Math.abs(height - elevation) <= SAME_FLOOR)?.height ?? 0;

/** The game as it would be with some models of a unit at other places. Rulings on that unit were about where it stands now. */
function supposing(game: PlacedGame, unit: PlacedUnit, moved: readonly PlacedModel[], pace?: Pace): PlacedGame {
  const models = isOnTable(unit)
    ? unit.models.map((model) => moved.find(({ id }) => id === model.id) ?? model)
    : [...moved];
  const leader = models.find(({ id }) => id === unit.leader) ?? (isOnTable(unit) ? undefined : models[0]);
  const state = { ...unit.state, ...pace?.state };
  return {
    ...game,
    units: game.units.map((other) => (other === unit ? { ...unit, models, leader: leader?.id, state } : other)),
    overrides: game.overrides.filter(({ units }) => !units.includes(unit.id)),
  };
}

/** The move that it would take, judged for the model nearest the ghost's middle. */
function wayThere(
  { game, planning, tape, unit }: Asking,
  from: readonly Standing[],
  to: readonly Standing[],
): { note: AidNote; path: readonly Point[]; pace?: Pace } {
  const passage = passagesFor(game, planning, unit);
  const strides = from.map((start, i) => {
    const [base, end] = [start.footprint, to[i]!.footprint];
    return { base, end, goal: centerOf(end), ...passage(start, to[i]!) };
  });
  const middle = average(strides.map(({ goal }) => goal));
  const { base, goal, climb, hindrances } = strides.reduce((a, b) =>
    apart(b.goal, middle) < apart(a.goal, middle) ? b : a,
  );
  const paces = planning.paces(game, unit);
  const longest = Math.max(0, ...paces.map(({ inches }) => inches));
  const fastest = paces.find(({ inches }) => inches === longest);
  const straight = apart(centerOf(base), goal);
  const whose = from.length > 1 ? 'For its middle model, a' : 'A';
  if (straight > longest) {
    const text = `${strideText(tape, straight)} away${longest > 0 ? `: beyond its longest move of ${limitText(tape, longest)}` : ''}`;
    return { note: { text, tone: longest > 0 ? 'orange' : 'white' }, path: [centerOf(base), goal] };
  }
  const barred = strides.filter((one) => endsBarred(one.hindrances, one.base, one.end, BRUSH)).length;
  const route = barred === 0 && routeFor(game.table, hindrances, base, goal, longest - climb);
  if (!route) {
    const who = from.length > 1 ? plural(barred, 'model') : 'It';
    const text = barred > 0 ? `${who} cannot end a move there` : 'There is no way through to there';
    return { note: { text, tone: 'orange' }, path: [], pace: paces.find(({ inches }) => straight <= inches) };
  }
  const cost = route.cost + climb;
  const enough = route.cap === undefined ? paces.filter(({ inches }) => cost <= inches + 1e-6) : [];
  const enemies = footprintsOf(...enemiesOf(game, unit)).map(circled);
  const clearance =
    enemies.length > 0
      ? closestPair(
          strides.map(({ end }) => circled(end)),
          enemies,
        ).distance
      : Infinity;
  const pace = enough.find(({ keepsOff = -1 }) => clearance > keepsOff);
  if (!pace && enough[0]) {
    const text = `It may not end a move within ${limitText(tape, enough[0].keepsOff!)} of an enemy`;
    return { note: { text, tone: 'orange' }, path: route.path, pace: enough[0] };
  }
  const down = climb > 0 ? `, with a climb of ${strideText(tape, climb)}` : '';
  const limit = pace
    ? ` (${pace.name}: ${limitText(tape, pace.inches)})`
    : `: over the ${limitText(tape, route.cap ?? longest)} that it may go`;
  return {
    note: { text: `${whose} move of ${strideText(tape, cost)}${down}${limit}`, tone: pace ? 'white' : 'orange' },
    path: route.path,
    pace: pace ?? fastest,
  };
}

const said = (verdict: Verdict): string =>
  verdict.closeCall ? `${verdict.headline} (too close to call)` : headlineOf(verdict);

function summary(prospects: readonly Prospect[]): string {
  const count = (test: (prospect: Prospect) => unknown): number => prospects.filter(test).length;
  const [see, shoot] = [count(({ seesIt }) => seesIt), count(({ shootsIt }) => shootsIt)];
  const [charge, targets] = [count(({ charge }) => charge), count(({ isTarget }) => isTarget)];
  const unsure = count(({ theirs, ours }) => [theirs, ours].some((verdict) => graveDoubts(verdict).length > 0));
  const counts = `${see} could see it, ${shoot} shoot it and ${charge} charge it. It could shoot ${targets}.`;
  return unsure > 0 ? `${counts} Unsure of ${unsure}.` : counts;
}

export function ghost(asking: Asking): Answer {
  const { aid, game, ruleset, planning, tape, unit, chosen } = asking;
  const real = isOnTable(unit) ? modelsOnTable(chosen) : drawnUp(game, unit);
  const middle = average(real.map(({ footprint }) => centerOf(footprint)));
  const home = isOnTable(unit) ? middle : undefined;
  const [x, y] = aid.at ?? home ?? [game.table.width / 2, game.table.depth / 2];
  const [at, degrees]: [Point, number] = [
    [clamp(x, 0, game.table.width), clamp(y, 0, game.table.depth)],
    aid.degrees ?? 0,
  ];
  const atHome = home !== undefined && apart(at, home) < JITTER && degrees % 360 === 0;
  // A ghost stands exactly where it is put.
  const moved = real.map(({ elevation = 0, uncertainty, doubt, likelySpots, ...model }) => {
    const center = add(at, rotate(subtract(centerOf(model.footprint), middle), toRadians(degrees)));
    const footprint = turnFootprint(moveFootprint(model.footprint, center), degrees);
    return { ...model, footprint, elevation: levelAt(game, elevation, center) };
  });
  const footprints = moved.map(({ footprint }) => footprint);
  const way =
    home && !atHome ? wayThere(asking, modelsOnTable(chosen).map(standingOf), moved.map(standingOf)) : undefined;
  const supposed = atHome ? game : supposing(game, unit, moved, way?.pace);
  const there = unitById(supposed, unit.id);
  const forgoes = way?.pace?.forgoesShot && way.pace.name;

  const verdictOf = (shooter: PlacedUnit, target: PlacedUnit): Verdict =>
    aid.passing ? ruleset.verdict(supposed, shooter, target) : weighedAlone(ruleset, supposed, shooter, target);
  const prospects = enemiesOf(supposed, there).map((enemy): Prospect => {
    const [theirs, ours] = [verdictOf(enemy, there), verdictOf(there, enemy)];
    const charge = planning.charge(supposed, enemy, there, theirs);
    return {
      enemy,
      theirs,
      ours,
      charge,
      seesIt: planning.sees(theirs),
      shootsIt: allowsShot(theirs),
      isTarget: allowsShot(ours) && !forgoes,
    };
  });
  const danger = ({ shootsIt, charge, seesIt }: Prospect): number => (shootsIt || charge ? 2 : Number(seesIt));
  prospects.sort((a, b) => danger(b) - danger(a) || a.theirs.gap.distance - b.theirs.gap.distance);

  const strays = ruleset.coherency.strays(supposed, there).length;
  const overEdge = footprints.some((footprint) => placingOf(footprint, [tableCorners(game.table)]) !== 'inside');
  const faults = [strays > 0 && `Out of coherency: ${plural(strays, 'model')}`, overEdge && 'Not wholly on the table'];
  return {
    ...ghostLayer(game.table, footprints, way?.path ?? [], prospects),
    ghost: { at, home, footprints },
    notes: [
      { text: summary(prospects) },
      ...(way ? [way.note] : []),
      ...faults.flatMap((text): AidNote[] => (text ? [{ text, tone: 'orange' }] : [])),
    ],
    rows: prospects.map((prospect): AidRow => ({
      name: nameOf(prospect.enemy),
      tone: prospectTone(prospect),
      range: lengthText(tape, prospect.theirs.gap.distance, prospect.theirs.gap.error),
      lines: [
        `Them: ${[said(prospect.theirs), prospect.charge].filter(Boolean).join(' · ')}`,
        `You: ${forgoes ? `no shot after a ${forgoes}` : said(prospect.ours)}`,
      ],
    })),
  };
}
