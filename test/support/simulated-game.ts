import { apart } from '../../src/geometry/vector';
import { NO_HINTS } from '../../src/tracking/tracked-model';
import { Tracker } from '../../src/tracking/tracker';
import { overheadCamera } from './pinhole';
import { seededRandom } from './random';

const TABLE = { width: 72, depth: 48 };
/** One army: models in each unit, and their base size. Most units share a size, so size alone tells little. */
const ARMY = [
  [20, 25],
  [15, 25],
  [10, 32],
  [10, 32],
  [10, 32],
  [5, 32],
  [5, 40],
];
const MISS_RATE = 0.03;
const FALSE_BASES_A_LOOK = 0.3;
const PLACE_NOISE = 0.03;
const WRONG_SIZE_RATE = 0.08;

/**
 * Plays six turns with 150 models at the level of detections. Units of one army look alike and march through each
 * other; handfuls are lifted together, arms cover parts of the table, and casualties are confirmed late. Looks vary as
 * they do on rendered tables: about 0.12 for one model moved, 0.2 within an army, 0.6 between armies.
 */
export function simulateGame(seed: number) {
  const random = seededRandom(seed);
  const vary = (looks, spread) => {
    const varied = looks.map((share) => share * Math.exp(random.normal(spread)));
    const sum = varied.reduce((a, b) => a + b);
    return varied.map((share) => share / sum);
  };
  const plain = new Array(24).fill(1);
  const standing = new Set<object>();
  const isFree = (center, size) =>
    center[0] > 1 &&
    center[1] > 1 &&
    center[0] < 71 &&
    center[1] < 47 &&
    [...standing].every((other) => apart(other.center, center) > (size + other.size) / 50.8 + 0.02);
  const setDown = (model, [x, y]) => {
    let spread = 0.3;
    do model.center = [x + random.normal(spread), y + random.normal((spread += 0.05))];
    while (!isFree(model.center, model.size));
    model.looks = vary(model.paint, 0.24);
    standing.add(model);
  };

  const units = [0, 1].flatMap((side) => {
    const colours = vary(plain, 1.5);
    return ARMY.map(([count, size], i) => {
      const models = Array.from({ length: count }, () => ({ size, paint: vary(colours, 0.35) }));
      for (const model of models) setDown(model, [8 + 9.3 * i, side ? 41 : 7]);
      return { id: `u${side}-${i}`, side, models };
    });
  });

  const tracker = new Tracker(overheadCamera(TABLE));
  const region = { minX: -1, minY: -1, maxX: 73, maxY: 49 };
  let [timeMs, touched] = [0, []];
  const look = ({ arm = undefined, survey = false, after = 450 } = {}) => {
    const hidden = (center) => arm && Math.abs(center[0] - arm[0]) < 2 && center[1] > arm[1] - 2;
    const sighting = (center, diameterMm, looks, confidence) => ({
      footprint: { shape: 'round', center, diameterMm },
      elevation: 0,
      uncertainty: 0.08,
      looks,
      confidence,
    });
    const sightings = [...standing]
      .filter(({ center }) => !hidden(center) && !random.chance(MISS_RATE))
      .map(({ center, size, looks }) =>
        sighting(
          center.map((value) => value + random.normal(PLACE_NOISE)),
          random.chance(WRONG_SIZE_RATE) ? size * 1.13 : size,
          vary(looks, 0.08),
          random.between(0.6, 1),
        ),
      );
    const ghost = [random.between(1, 71), random.between(1, 47)];
    if (random.chance(FALSE_BASES_A_LOOK) && isFree(ghost, 25)) {
      sightings.push(sighting(ghost, 25, vary(plain, 1.5), random.between(0.3, 0.8)));
      if (random.chance(0.5)) touched.push(ghost);
    }
    const changed = touched
      .filter((center) => !hidden(center))
      .flatMap(([x, y]) => [
        [x - 0.2, y],
        [x, y],
        [x + 0.2, y],
        [x, y + 0.2],
        [x, y - 0.2],
      ]);
    touched = touched.filter(hidden);
    const cover = arm
      ? [
          [
            [arm[0] - 2, arm[1] - 2],
            [arm[0] + 2, arm[1] - 2],
            [arm[0] + 2, 50],
            [arm[0] - 2, 50],
          ],
        ]
      : [];
    tracker.observe({ timeMs: (timeMs += after), regions: [region], sightings, changed, cover, survey });
  };
  const idAt = ({ center }) =>
    tracker.models().find(({ footprint, state }) => state !== 'missing' && apart(footprint.center, center) < 0.3)?.id;
  const lift = (model) => {
    standing.delete(model);
    touched.push(model.center);
  };

  for (let i = 0; i < 10; i++) look({ survey: i === 0 });
  const hints = {
    ...NO_HINTS,
    casualties: [],
    units: units.map(({ id, models }) => ({ id, modelIds: models.flatMap((model) => idAt(model) ?? []) })),
  };
  const confirmCasualties = () => {
    const missing = tracker
      .models()
      .filter(({ state }) => state === 'missing')
      .map(({ id }) => id);
    hints.casualties = [...new Set([...hints.casualties, ...missing])];
    for (const unit of hints.units) unit.modelIds = unit.modelIds.filter((id) => !missing.includes(id));
  };

  let moves = 0;
  for (let turn = 0; turn < 6; turn++) {
    for (const unit of random.shuffled(units)) {
      // Players tap the unit that they act with only half of the time.
      tracker.setHints({ ...hints, activeUnit: random.chance(0.5) ? unit.id : undefined });
      const step = [random.between(-6, 6), (unit.side ? -1 : 1) * random.between(2, 7) * (turn < 4 ? 1 : -0.5)];
      const waiting = random.shuffled(unit.models.filter((model) => standing.has(model)));
      while (waiting.length > 0) {
        const handful = waiting.splice(0, Math.ceil(random.between(0, 6)));
        handful.forEach(lift);
        look({ arm: handful[0].center, after: 1000 });
        for (const model of handful) {
          setDown(model, [
            Math.min(69, Math.max(3, model.center[0] + step[0])),
            Math.min(45, Math.max(3, model.center[1] + step[1])),
          ]);
          touched.push(model.center);
          moves++;
        }
        look({ arm: handful[0].center, after: 1500 });
        if (random.chance(0.5)) look();
      }
      for (let i = 0; i < 4; i++) look({ after: i < 2 ? 450 : 4000 });
      if (random.chance(0.5)) confirmCasualties();
      const victims = random.shuffled([...standing]).slice(0, random.chance(0.3) ? 1 : 0);
      victims.forEach(lift);
      for (let i = 0; i < 3; i++) look({ after: 3000 });
    }
  }

  const survivors = units.flatMap(({ models }, i) =>
    models.filter((model) => standing.has(model)).map((model) => hints.units[i].modelIds.includes(idAt(model))),
  );
  const phantoms = tracker
    .models()
    .filter(
      ({ state, footprint }) =>
        state === 'seen' && [...standing].every(({ center }) => apart(center, footprint.center) > 0.3),
    );
  return {
    moves,
    survivors: survivors.length,
    inRightUnit: survivors.filter(Boolean).length,
    phantoms: phantoms.length,
  };
}
