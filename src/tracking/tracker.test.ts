import { describe, expect, it } from 'vitest';
import { overheadCamera } from '../../test/support/pinhole';
import { seededRandom } from '../../test/support/random';
import { add, apart, rotate, subtract } from '../geometry/vector';
import { Stand } from './stand';
import { NO_HINTS } from './tracked-model';
import { Tracker } from './tracker';

const [RED, BLUE, GOLD] = [
  [0.9, 0.05, 0.05],
  [0.05, 0.9, 0.05],
  [0.5, 0.05, 0.45],
];
const box = (x, y, size) => [
  [x, y],
  [x + size, y],
  [x + size, y + size],
  [x, y + size],
];
const base = (x, y, looks = RED, confidence = 0.9, diameterMm = 32) => ({
  footprint: { shape: 'round', center: [x, y], diameterMm },
  elevation: 0,
  uncertainty: 0.06,
  confidence,
  looks,
  fill: 1,
  spill: 0,
});

/** A table whose first look finds `first`; they get the ids m1, m2 and so on. */
function started(first, hints = {}) {
  const tracker = new Tracker();
  tracker.view = { camera: overheadCamera(), terrain: [] };
  let timeMs = 0;
  const wait = (ms, hidden = []) => {
    const isHidden = ({ center }) => hidden.some(({ footprint }) => apart(footprint.center, center) < 0.1);
    for (const step of [0, ms]) tracker.tick((timeMs += step), isHidden, hidden.length > 0);
  };
  const standOn = ({ footprint }) => tracker.stands().find(({ center }) => apart(center, footprint.center) < 0.1);
  /** One episode, `after` some time: `left` are the bases whose spots changed, first touched `ago`. */
  const episode = (left, landed, { after = 3000, ago = 100 } = {}) => {
    wait(after);
    const liftings = left.map((one) => ({ stand: standOn(one), sinceMs: timeMs - ago, solidity: 1 }));
    tracker.lift(liftings, timeMs);
    tracker.land(landed.map((one) => new Stand(one, timeMs, timeMs > 0)));
    tracker.conclude();
    tracker.trace([], timeMs);
  };
  const tell = (more) => tracker.setHints({ ...NO_HINTS, ...hints, ...more });
  const summary = () =>
    tracker
      .models()
      .map(
        ({ id, doubtful, state, footprint }) =>
          `${id}${doubtful ? '?' : ''} ${state} ${footprint.center.map(Math.round)}`,
      );
  episode([], first, { after: 0 });
  tell({});
  return { tracker, episode, wait, tell, summary, standOn };
}

const [a, b, c] = [base(10, 10), base(12, 10), base(40, 30, BLUE)];
const squad = { id: 'squad', modelIds: ['m1', 'm2'] };

describe('moves', () => {
  it('follows a nudge of a fifth of an inch, and shows the very same footprint after less than a tenth', () => {
    const { tracker, episode } = started([a]);
    episode([a], [base(10.05, 10)]);
    expect(tracker.models()[0].footprint).toBe(a.footprint);
    episode([a], [base(10.2, 10)]);
    expect(tracker.models()).toMatchObject([{ id: 'm1', footprint: { center: [10.2, 10] } }]);
  });

  it('keeps the id of a model that is held for a minute and set down across the table', () => {
    const { episode, wait, summary } = started([a, b]);
    episode([a], []);
    expect(summary()[0]).toBe('m1 covered 10,10');
    wait(1000);
    expect(summary()[0]).toBe('m1 missing 10,10');
    episode([], [base(60, 40)], { after: 60_000 });
    expect(summary()).toEqual(['m1 seen 60,40', 'm2 seen 12,10']);
  });

  it('says that a thing has arrived only once it has come to another spot', () => {
    const { tracker, episode } = started([a, c]);
    episode([a, c], [base(10.15, 10), base(45, 30, BLUE)]);
    expect(tracker.models().map(({ arrived }) => arrived)).toEqual([undefined, true]);
  });

  it('keeps the size that a model has mostly been found with', () => {
    const { tracker, episode } = started([a]);
    episode([a], [base(20, 10, RED, 0.9, 28.5)]);
    expect(tracker.models()[0].footprint).toEqual(base(20, 10).footprint);
  });

  it('tells two models by their colours when they change places', () => {
    const { episode, summary } = started([a, c]);
    episode([a, c], [base(10, 10, BLUE), base(40, 30, RED)]);
    expect(summary()).toEqual(['m1 seen 40,30', 'm2 seen 10,10']);
  });

  it('recognises a model that lands while the arm still hides where it stood', () => {
    const { episode, summary } = started([a]);
    episode([], [base(16, 10)]);
    episode([a], [], { ago: 4000 });
    expect(summary()).toEqual(['m1 seen 16,10']);
  });

  it('leaves no ghost where a model paused on its way', () => {
    const { episode, wait, summary } = started([a]);
    episode([], [base(15, 10)]);
    episode([a, base(15, 10)], [base(20, 10)], { after: 1000, ago: 2000 });
    wait(3000);
    expect(summary()).toEqual(['m1 seen 20,10']);
  });

  it('gives no id to what had landed before the model was touched', () => {
    const { episode, wait, summary } = started([a]);
    episode([], [base(16, 10)]);
    episode([a], []);
    wait(1000);
    expect(summary()).toEqual(['m1 missing 10,10', 'm2 seen 16,10']);
  });

  it('prefers the model that has just left to a casualty that nobody confirmed', () => {
    const units = ['m1', 'm2'].map((id) => ({ id, modelIds: [id] }));
    const { episode, summary } = started([a, b], { units });
    episode([a], []);
    episode([b], [base(10, 11)], { after: 10_000 });
    expect(summary()).toEqual(['m1 missing 10,10', 'm2 seen 10,11']);
  });

  it('gives a landing to the active unit when two alike are both off the table', () => {
    const units = ['m1', 'm2'].map((id) => ({ id, modelIds: [id] }));
    const { episode, summary } = started([a, b], { units, activeUnit: 'm1' });
    episode([a, b], [base(15, 10)]);
    expect(summary()[0]).toBe('m1 seen 15,10');
  });

  it("never gives a confirmed casualty's id to a newcomer", () => {
    const { episode, summary } = started([a], { casualties: ['m1'] });
    episode([a], [base(14, 10)]);
    expect(summary()[1]).toBe('m2 seen 14,10');
  });

  it('takes a guess off a miniature when the players say that the model is dead', () => {
    const units = ['m1', 'm2'].map((id) => ({ id, modelIds: [id] }));
    const { episode, tell, wait, summary } = started([a, b], { units });
    episode([a, b], [base(10.9, 14)]);
    expect(summary()[0]).toBe('m1? seen 11,14');
    tell({ casualties: ['m1'] });
    wait(1000);
    expect(summary()).toEqual(['m1 missing 10,10', 'm2 seen 11,14']);
  });

  it('gives no id twice and loses none, whatever comes and goes', () => {
    for (let seed = 0; seed < 30; seed++) {
      const random = seededRandom(seed);
      const anywhere = () =>
        base(random.between(0, 72), random.between(0, 48), random.shuffled([RED, BLUE, GOLD])[0], random.next());
      const { tracker, episode } = started([a, b, c], { units: [squad], named: ['m3'] });
      for (let turn = 0; turn < 20; turn++) {
        const left = tracker.stands().flatMap(({ shown }) => (random.chance(0.4) ? shown : []));
        episode(left, Array.from({ length: random.between(0, 4) }, anywhere), { after: random.between(50, 40_000) });
        const ids = tracker.models().map(({ id }) => id);
        expect(ids).toEqual([...new Set(['m1', 'm2', 'm3', ...ids])]);
      }
    }
  });
});

describe('a unit that moves as a block', () => {
  const RANKS = Array.from({ length: 10 }, (_, i) => [20 + 1.5 * (i % 5), 20 + 1.5 * Math.floor(i / 5)]);

  it.each([
    ['across the table', [14, 9], 0],
    ['by one file, so that most stand where a neighbour stood', [1.5, 0], 0],
    ['with a wheel', [5, 3], 0.9],
  ])('keeps every id when moved %s', (_, [dx, dy], turn) => {
    for (let seed = 0; seed < 20; seed++) {
      const random = seededRandom(seed);
      // They differ less from each other than each does from place to place.
      const trooper = ([x, y]) => {
        const red = random.between(0.6, 0.9);
        return base(x + random.normal(0.02), y + random.normal(0.02), [red, 0.95 - red, 0.05]);
      };
      const before = RANKS.map(trooper);
      const after = RANKS.map((place) => trooper(add([20 + dx, 20 + dy], rotate(subtract(place, [20, 20]), turn))));
      const { tracker, episode } = started(before);
      episode(before, random.shuffled(after));
      expect(tracker.models().map(({ footprint }) => footprint)).toEqual(after.map(({ footprint }) => footprint));
    }
  });
});

describe('leaders', () => {
  const units = [{ ...squad, leader: 'm1' }];

  it('follows a leader by its looks, without asking', () => {
    const { tracker, episode, summary } = started([base(10, 10, GOLD), b], { units });
    episode([a, b], [base(10, 16), base(12, 16, GOLD)]);
    expect(summary()).toEqual(['m1 seen 12,16', 'm2 seen 10,16']);
    expect(tracker.leaderDoubts()).toEqual([]);
  });

  it('asks once when the leader moves with troopers that look the same', () => {
    const { tracker, episode, tell } = started([a, b], { units });
    episode([a, b], [base(10, 16), base(12, 16)]);
    tell({ units: [{ ...squad, leader: 'm2' }] });
    episode([], []);
    expect(tracker.leaderDoubts()).toEqual([{ serial: 1, unit: 'squad', candidates: ['m1', 'm2'] }]);
  });

  it('does not ask when they were moved one at a time', () => {
    const { tracker, episode } = started([a, b], { units });
    episode([a], [base(10, 16)]);
    episode([b], [base(12, 16)]);
    expect(tracker.leaderDoubts()).toEqual([]);
  });
});

describe('unseen is not dead', () => {
  const terrain = [{ kind: 'ruin', outline: box(20, 8, 6), height: 3 }];

  it('keeps a model under a hand for as long as it takes', () => {
    const { wait, summary } = started([a, c]);
    wait(1_000_000, [a]);
    expect(summary()).toEqual(['m1 covered 10,10', 'm2 seen 40,30']);
  });

  it('puts a model under the floor that the rest of its unit has landed by', () => {
    const { tracker, episode, wait } = started([a, b], { units: [squad], terrain });
    episode([a, b], [base(18.5, 10)]);
    wait(1000);
    const hidden = tracker.models().find(({ state }) => state === 'covered');
    expect(hidden.doubtful).toBe(true);
    expect(apart(hidden.footprint.center, [20.5, 10])).toBeLessThan(hidden.uncertainty);
  });

  it('misses a model that is taken from plain view, even among trees', () => {
    const { episode, wait, summary } = started([a], { terrain: [{ kind: 'woods', outline: box(7, 7, 6), height: 4 }] });
    episode([a], []);
    wait(1000);
    expect(summary()).toEqual(['m1 missing 10,10']);
  });
});

describe("the players' word", () => {
  const at = (track, x, y) => ({ pointedOut: [{ track, footprint: base(x, y).footprint, elevation: 0 }] });

  it('has the told spot watched, and the old place reported until the model moves', () => {
    const { episode, wait, tell, summary } = started([a], { named: ['m1'] });
    episode([a], []);
    wait(1000);
    tell(at('m1', 30, 30));
    expect(summary()).toEqual(['m1 covered 10,10']);
    episode([base(30, 30)], [base(35, 30)]);
    tell({});
    expect(summary()).toEqual(['m1 seen 35,30']);
  });

  it('is undone when they take it back', () => {
    const { episode, wait, tell, summary } = started([a, b], { named: ['m1', 'm2'] });
    episode([a], []);
    wait(1000);
    for (const track of ['m1', 'm2', undefined]) {
      tell(at(track, 30, 30));
      tell({});
      expect(summary()).toEqual(['m1 missing 10,10', 'm2 seen 12,10']);
    }
  });

  it('lets a model that they put under a floor come out, though its spot never changes', () => {
    const terrain = [{ kind: 'ruin', outline: box(20, 8, 6), height: 3 }];
    const { episode, tell, summary } = started([a], { named: ['m1'], terrain });
    episode([a], []);
    tell(at('m1', 23, 11));
    episode([], [base(29, 11)], { after: 100_000 });
    expect(summary()).toEqual(['m1 seen 29,11']);
  });
});

it("keeps a saved game's doubts until the models are found elsewhere", () => {
  const likelySpots = [[5, 5]];
  const tracker = new Tracker([
    { id: 'm1', footprint: a.footprint, doubt: 'hidden', uncertainty: 2 },
    { id: 'm2', footprint: b.footprint, doubt: 'unsure' },
    { id: 'm3', footprint: c.footprint, missing: true, likelySpots },
  ]);
  tracker.setHints({ ...NO_HINTS, named: ['m1', 'm2', 'm3'] });
  tracker.tick(0, () => false, false);
  expect(tracker.models()).toMatchObject([
    { state: 'covered', doubtful: true, uncertainty: 2, footprint: a.footprint },
    { doubtful: true },
    { state: 'missing', likelySpots },
  ]);
  tracker.land([new Stand(base(10, 14), 1000, true)]);
  expect(tracker.models()[0]).toEqual(expect.not.objectContaining({ doubtful: true }));
  expect(tracker.models()[0].footprint.center).toEqual([10, 14]);
});

describe('scenery', () => {
  it('is dropped at once, and is not missed when it goes', () => {
    const { tracker, episode, wait, summary } = started([a, b, c]);
    episode([c], []);
    tracker.disown(['m1', 'm3']);
    episode([], []);
    expect(summary()).toEqual(['m2 seen 12,10']);
    episode([a], []);
    wait(1000);
    expect(summary()).toEqual(['m2 seen 12,10']);
  });

  it('gives back the id that it took from a lifted model', () => {
    const { tracker, episode, wait, summary } = started([a]);
    episode([a], [b]);
    tracker.disown(['m1']);
    wait(2000);
    expect(summary()).toEqual(['m1 missing 10,10']);
  });
});
