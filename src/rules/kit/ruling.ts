import type { PlacedGame, PlacedUnit, Step } from '../../game/game';
import type { ModelId } from '../../game/ids';
import { overrideOf, withOverride } from '../../game/overrides';
import { capitalised } from '../../game/words/wording';
import type { Control, Finding, Move, Topic } from '../ruleset';
import { choiceOf } from './shooting';

/** What the players may say of a unit or a pair, in place of the camera, until one of its models moves. */
export class Ruling<Value extends string> {
  /** `name` is that of its move, `group` heads its buttons, and `topic` is that of its findings. */
  constructor(
    readonly name: string,
    readonly group: string,
    private readonly values: readonly Value[],
    readonly labelOf: (value: Value) => string = capitalised,
    private readonly topic?: Topic,
  ) {}

  /** Undefined while it is left to the camera. */
  on(game: PlacedGame, units: readonly PlacedUnit[]): Value | undefined {
    const set = overrideOf(game, this.name, units)?.value;
    return this.values.find((value) => value === set);
  }

  /** The first unit's models that the players' word is true of; undefined if it is of all. */
  modelsIn(game: PlacedGame, units: readonly PlacedUnit[]): readonly ModelId[] | undefined {
    return overrideOf(game, this.name, units)?.models;
  }

  /** The button that says so, of these `models` alone if they are given. */
  finding(units: readonly PlacedUnit[], value: Value, label = this.labelOf(value), models?: ModelId[]): Finding {
    return {
      label,
      topic: this.topic,
      move: { name: this.name, unit: units[0]!.id, target: units[1]?.id, value, models },
    };
  }

  controls(game: PlacedGame, units: readonly PlacedUnit[]): Control[] {
    const set = this.on(game, units);
    return [undefined, ...this.values].map((value) => ({
      label: value ? this.labelOf(value) : 'Camera',
      group: this.group,
      move: { name: this.name, unit: units[0]!.id, target: units[1]?.id, value: value ?? 'camera' },
      active: value === set,
      weight: 'rare',
    }));
  }

  /** `tell` words the line for the log, which has no value if the camera decides again. */
  take(game: PlacedGame, move: Move, units: readonly PlacedUnit[], tell: (value?: Value) => string): Step {
    const choice = choiceOf(move, ['camera', ...this.values]);
    const value = this.values.find((one) => one === choice);
    return {
      game: withOverride(game, this.name, units, value && { value, ...(move.models && { models: move.models }) }),
      text: tell(value),
    };
  }
}
