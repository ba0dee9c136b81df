import type { PlacedGame } from '../../src/game/game';
import { moveSchema, type Ruleset } from '../../src/rules/ruleset';
import { nextPhase } from '../../src/rules/referee/turn-flow';
import { makeMove } from '../../src/rules/referee/turns';
import type { Point } from '../../src/geometry/spaces';
import type { Terrain } from '../../src/geometry/terrain';
import { inchBase, position, unitAt, type Unit } from './play-positions';

type Place = Parameters<typeof unitAt>[2][number];

/** Models 1 in across, with one gun of 24 in. */
export const squad = (id: string, side: string, places: Place[], more: Partial<Unit> = {}) =>
  unitAt(id, side, places, { weapons: [{ name: 'Gun', range: 24 }], weaponRange: undefined, ...more });

/** A model whose place the camera knows to a twentieth of an inch. */
export const sighted = (center: Point) => ({ footprint: inchBase(center), uncertainty: 0.05 });

/** A position of one ruleset, with short ways to ask about it and to play on from it. The first unit is the shooter. */
export class Position<Facts extends object> {
  constructor(
    readonly ruleset: Ruleset<Facts>,
    readonly game: PlacedGame,
  ) {}

  static of<Facts extends object>(ruleset: Ruleset<Facts>) {
    return (units: Unit[], terrain: (Terrain & { category?: string })[] = [], more = {}) =>
      new Position(ruleset, position(ruleset.id, units, terrain, more));
  }

  unit(id: string) {
    return this.game.units.find((unit) => unit.id === id)!;
  }

  on(target = 'b', shooter = 'a') {
    return this.ruleset.verdict(this.game, this.unit(shooter), this.unit(target));
  }

  /** The verdict's lines, as players read them. */
  lines(target = 'b') {
    return this.on(target).details!.map(({ label, text }) => `${label}: ${text}`);
  }

  get answers(): Record<string, unknown> {
    return { ...this.ruleset.answers!(this.game, this.game.units[0]) };
  }

  get objective() {
    return this.ruleset.scoreboard!(this.game).objectives[0];
  }

  after(move: object) {
    return new Position(this.ruleset, makeMove(this.ruleset, this.game, moveSchema.parse(move)).game as PlacedGame);
  }

  later(phases = 1): Position<Facts> {
    const next = new Position(this.ruleset, nextPhase(this.ruleset, this.game).game as PlacedGame);
    return phases > 1 ? next.later(phases - 1) : next;
  }

  /** With a unit's models set down on these spots. */
  withUnitAt(id: string, places: Point[]) {
    const { models } = position(this.ruleset.id, [squad(id, 'any', places)]).units[0];
    const units = this.game.units.map((unit) => (unit.id === id ? { ...unit, models } : unit));
    return new Position(this.ruleset, { ...this.game, units });
  }
}
