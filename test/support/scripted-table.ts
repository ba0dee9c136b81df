// The hands and the camera of a scripted game, and a player who answers what the app asks.
import { polygonContains } from '../../src/geometry/polygon';
import type { Point } from '../../src/geometry/spaces';
import { add } from '../../src/geometry/vector';
import { box } from './play-positions';
import { TestTable } from './play-table';
import { seededRandom } from './random';

export const LANES = 12;
const SIZES = [5, 10, 5, 1, 6, 3, 10, 5, 1, 5, 3, 6];
const MOVES = [6, 6, 7, 10, 5, 8, 6, 6, 8, 6, 12, 5];
/** Inches between the middles of neighbours, on bases of 1 in. */
const SPACING = 1.6;
const TERRAIN = [4, 18, 32, 46, 60].flatMap((x, i) => [
  box(i % 2 ? 'ruin' : 'woods', 4, [x, 12], [x + 8, 18]),
  box(i % 2 ? 'woods' : 'ruin', 4, [x + 2, 29], [x + 10, 35]),
]);
/** How often a casualty leaves in a way that the camera cannot tell from a move, as on the composed footage. */
const UNCLEAR = 0.4;

export interface Squad {
  readonly id: string;
  readonly side: 'red' | 'blue';
  readonly lane: number;
  readonly move: number;
  /** 1 or -1: the way along the table's depth to its enemy. */
  readonly forward: number;
  models: string[];
  inReserve?: boolean;
}

/** When a move is really made, and the marker that it should leave on its unit. */
export interface Truth {
  readonly turn: number;
  readonly phase: string;
  readonly active?: string;
  readonly marker?: string;
}

export class ScriptedTable {
  readonly squads: Squad[] = [];
  readonly taps = { turn: 0, casualties: 0, others: 0, rolls: 0 };
  readonly moves = { all: 0, inTheRightPhase: 0, ofAKind: 0, ofTheRightKind: 0 };
  readonly random: ReturnType<typeof seededRandom>;
  private readonly places = new Map<string, Point>();

  private constructor(
    readonly table: TestTable,
    seed: number,
  ) {
    this.random = seededRandom(seed);
  }

  /** Each unit has a lane of its own, and an enemy at the other end. The last `reserves` of each side stay off. */
  static async deployed(ruleset: string, seed: number, reserves: number) {
    const table = await TestTable.open();
    const scripted = new ScriptedTable(table, seed);
    table.see();
    await table.do({ type: 'new-game', ruleset, keepTable: false });
    for (const piece of TERRAIN) await table.do({ type: 'add-terrain', ...piece });
    for (const [side, forward] of [
      ['red', 1],
      ['blue', -1],
    ] as const) {
      for (let lane = 0; lane < LANES; lane++) {
        const kind = (lane + (forward > 0 ? 0 : 5)) % LANES;
        const models = scripted.setDown(`${side}${lane}`, SIZES[kind], lane, forward, 24 - 15 * forward);
        const id = await table.do({ type: 'create-unit', side, models, leader: models[0] });
        const rules = ['Infantry', 'Deep Strike', 'Ambush'];
        const profile = { ...table.state.units.at(-1).profile, move: MOVES[kind], rules };
        await table.do({ type: 'edit-unit', unit: id, side, profile });
        const inReserve = lane >= LANES - reserves;
        if (inReserve) {
          await table.do({ type: 'withdraw', unit: id });
          table.put(Object.fromEntries(models.map((model) => [model, null])));
        }
        scripted.squads.push({ id, side, lane, forward, move: MOVES[kind], models, inReserve });
      }
    }
    table.hurried = true;
    return scripted;
  }

  /** The place along the table's depth of a unit's front rank. */
  frontOf({ models, forward }: Squad) {
    return forward * Math.max(...models.map((id) => forward * this.places.get(id)[1]));
  }

  rearOf({ models, forward }: Squad) {
    return forward * Math.min(...models.map((id) => forward * this.places.get(id)[1]));
  }

  /** Models go one at a time, some held for a while, and now and then the move is mended afterwards. */
  async move(squad: Squad, inches: number, truth: Truth, { isExact = false } = {}) {
    const { table, random } = this;
    for (const id of random.next() < 0.5 ? squad.models : squad.models.toReversed()) {
      if (random.next() < 0.15) {
        table.put({ [id]: { state: 'missing', lifted: 'plainly' } });
        this.pass(random.between(1, 4));
      }
      this.shift(id, [0, squad.forward * inches]);
      this.pass(random.between(0.7, 3));
    }
    await this.check(squad, truth);
    if (!isExact && random.next() < 0.1) {
      this.pass(random.between(6, 20));
      this.shift(squad.models.at(-1), [0, -Math.sign(inches) * squad.forward * 0.6]);
    }
    await this.idle(random.between(5, 40));
  }

  /** A sleeve catches a model, or it is shifted out of the way and put back. */
  async disturb() {
    const { random } = this;
    const standing = this.squads.filter(({ models, inReserve }) => models.length > 2 && !inReserve);
    const { models, forward } = standing[Math.floor(random.next() * standing.length)];
    const inches = random.between(0.4, 3);
    for (const way of [-1, 1]) {
      this.shift(models.at(-1), [0, way * forward * inches]);
      await this.idle(random.between(3, 15));
    }
  }

  /** A hand rests by the unit while its player looks at the verdicts. */
  async point(squad: Squad) {
    this.table.match.seeRest(add(this.places.get(squad.models[0]), [-1, 0]));
    if (this.table.state.selection?.unit !== squad.id) await this.tap('others', { type: 'select', unit: squad.id });
    await this.idle(this.random.between(20, 50));
  }

  /** Players take the rearmost, which leaves a leader to the last. */
  async kill(squad: Squad, count: number) {
    const isUnclear = this.random.next() < UNCLEAR;
    for (const id of squad.models.splice(-count)) {
      const place = this.places.get(id);
      const near = [
        [-2.5, 0],
        [2.5, 0],
        [0, -2.5],
        [0, 2.5],
      ].map((by: Point) => add(place, by));
      const isByCover = TERRAIN.some(({ outline }) => near.some((at) => polygonContains(outline, at)));
      this.table.match.seeRest(place);
      const lifted = isUnclear ? undefined : isByCover ? 'by cover' : 'plainly';
      this.table.put({ [id]: { state: 'missing', lifted } });
      this.pass(1);
    }
    await this.idle(this.random.between(12, 30));
  }

  async arrive(squad: Squad, front: number) {
    squad.inReserve = false;
    const tracks = this.setDown(`late${squad.id}`, squad.models.length, squad.lane, squad.forward, front);
    squad.models = tracks;
    await this.idle(20);
  }

  /** Whether the app has as many models in each unit as there really are. */
  get isInStep() {
    const count = ({ id }: Squad) => this.table.state.units.find((unit) => unit.id === id).models.length;
    return this.squads.every((squad) => count(squad) === (squad.inReserve ? 0 : squad.models.length));
  }

  private setDown(name: string, count: number, lane: number, forward: number, front: number) {
    const ids = Array.from({ length: count }, (_, i) => `${name}-${i}`);
    for (const [i, id] of ids.entries())
      this.places.set(id, [2.2 + 6 * lane + SPACING * (i % 2), front - forward * SPACING * Math.floor(i / 2)]);
    this.table.setDown(Object.fromEntries(ids.map((id) => [id, this.places.get(id)])), {
      paint: forward > 0 ? [1, 0] : [0, 1],
    });
    return ids;
  }

  private shift(id: string, by: Point) {
    this.places.set(id, add(this.places.get(id), by));
    const center = add(this.places.get(id), [this.random.normal(0.04), this.random.normal(0.04)]);
    const footprint = { ...this.table.onTable.get(id).footprint, center };
    this.table.put({ [id]: { footprint, state: 'seen', lifted: undefined, uncertainty: 0.1 } });
  }

  /** Vision reports every two seconds. */
  private pass(seconds: number) {
    for (let left = seconds; left > 0; left -= 2) this.table.wait(Math.min(2, left));
  }

  private async idle(seconds: number) {
    this.pass(Math.min(seconds, 12));
    if (seconds > 12) this.table.wait(seconds - 12);
    for (let question; (question = this.table.state.questions[0]);) {
      const { id, buttons } = question;
      const { command } = buttons.find(({ weight }) => weight === 'main') ?? buttons[0];
      await this.tap(id.startsWith('missing') ? 'casualties' : id.startsWith('fear') ? 'rolls' : 'others', command);
    }
  }

  private tap(kind: keyof ScriptedTable['taps'], command) {
    this.taps[kind]++;
    return this.table.do(command);
  }

  /** A player who sees the wrong phase puts it right at once. */
  private async check(squad: Squad, { turn, phase, active, marker }: Truth) {
    const { table, moves } = this;
    const { phases, order } = table.state.ruleset;
    const rank = (at: { turn: number; phase: number; active?: string }) =>
      100 * at.turn + (order === 'side-by-side' && at.active === 'blue' ? 10 : 0) + at.phase;
    const wanted = rank({ turn, active, phase: phases.indexOf(phase) });
    moves.all++;
    if (rank(table.state) === wanted && (!active || table.state.active === active)) moves.inTheRightPhase++;
    if (marker) {
      const said = [
        ...table.state.units.find(({ id }) => id === squad.id).markers,
        table.state.inferred ?? table.state.undo,
      ];
      moves.ofAKind++;
      if (said.some((text) => text.toLowerCase().includes(marker.toLowerCase()))) moves.ofTheRightKind++;
    }
    while (rank(table.state) > wanted) await this.tap('turn', { type: 'undo' });
    while (rank(table.state) < wanted)
      await this.tap('turn', { type: 'next-phase', turn: table.state.turn, phase: table.state.phase });
  }
}
