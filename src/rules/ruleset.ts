import { z } from 'zod';
import type { Statistic } from '../game/army/statistics';
import { idSchema } from '../game/fields';
import type { Game, PlacedGame, PlacedUnit, Step } from '../game/game';
import { modelIdsSchema, unitIdSchema, type ModelId, type UnitId } from '../game/ids';
import type { Setting } from '../game/settings';
import type { MarkerIcons } from '../game/words/icons';
import type { Gap } from '../geometry/distance';
import type { Footprint } from '../geometry/footprint';
import type { Polygon } from '../geometry/polygon';
import type { Hindrance } from '../geometry/route/going';
import type { Point } from '../geometry/spaces';
import type { Tape } from '../geometry/tape';
import type { Cure, Lack } from './doubt/cure';
import type { Arrival, Pace, Seen, Threat } from './planning';
import type { Meaning, SeenMove } from './seen-move';

export type Outcome = 'target' | 'check' | 'out-of-range' | 'unseen';

/** A distance so near a limit that the camera's error could change the verdict. */
export interface CloseCall extends Gap {
  readonly error: number;
  /** For example "weapon range 24". */
  readonly limit: string;
  /** The two that the line runs between. */
  readonly models: readonly [ModelId, ModelId];
}

/** Something that a verdict rests on, that is a guess or is not known, and that could make it another. */
export interface Doubt {
  /** For the label on the table, in a few words. */
  readonly tag: string;
  /** It takes the place of the verdict's own. Without it, that gets a question mark and the tag. */
  readonly headline?: string;
  /** What is unsure, in a sentence or two. */
  readonly text: string;
  /** The shot is allowed either way. Only how many models fire, or at what cover, is unsure. */
  readonly minor?: boolean;
  /** The line to look or measure along, and the outline to look at. */
  readonly line?: readonly [Point, Point];
  readonly outline?: Polygon;
  /** The players' possible answers. */
  readonly controls?: readonly Control[];
  readonly cure?: Cure;
}

/** A doubt to raise if the verdict is another with one of its two units as in any of the `extremes`. */
export interface Unknown {
  readonly extremes: readonly PlacedUnit[];
  readonly doubt: Doubt;
  /** It has no true extremes, so it is raised of the nearest target in any case. */
  readonly unbounded?: boolean;
  /** For a yes or no with one extreme: the words for that, and for the game as it is. The headline then gives both verdicts. */
  readonly cases?: readonly [extreme: string, asItIs: string];
}

/** Something that a special rule may do. */
export interface RuleEffect {
  readonly key: string;
  readonly label: string;
  /** Otherwise it is so many inches more, or less. */
  readonly isSwitch?: boolean;
}

/** One line of a verdict, such as a weapon's. A tap on it rings its models on the table. */
export interface Detail {
  readonly label: string;
  readonly text: string;
  /** The firing unit's models that it counts. */
  readonly models: readonly ModelId[];
  /** The camera's error could change it. */
  readonly doubtful?: boolean;
}

/** Whether one unit may shoot at another, and why. */
export interface Verdict<Facts extends object = object> {
  /** The target. */
  readonly unit: UnitId;
  readonly outcome: Outcome;
  /** The outcome in the ruleset's own words: two or three of them. */
  readonly headline: string;
  /** A word for the label on the table, where the symbol does not say enough. */
  readonly tag?: string;
  /** Whatever besides the outcome makes it another verdict, such as the kind of fire that is allowed. */
  readonly gist?: string;
  /**
   * The rulings by which players would say that it is as the camera found: one of each kind, always in one order. Each is
   * worked out only if the verdicts agree on those before it.
   */
  readonly findings?: readonly (() => Finding)[];
  /** A ruleset gives those that only it can know of, and `weighed` adds the rest. */
  readonly doubts?: readonly Doubt[];
  /** One plain sentence. */
  readonly reason: string;
  readonly notes: readonly string[];
  readonly details?: readonly Detail[];
  /** The shortest line between the units; its length is the tape's, if players gave one. */
  readonly gap: Gap;
  /** The line that decided what is seen. */
  readonly sightLine: readonly [Point, Point];
  /** The outline of what stops that line. */
  readonly obstacle?: Polygon;
  readonly modelsInRange: readonly ModelId[];
  /** A charge is allowed and in reach, or so nearly that the players should have its button. */
  readonly offersCharge?: boolean;
  readonly closeCall?: CloseCall;
  /** Only the distance from above has been worked out, for a target far off in a very large game. It has no facts. */
  readonly brief?: boolean;
  /** What `tablesight resolve` prints and the battle log keeps. */
  readonly facts: Facts;
}

/** Something that a unit does, in a ruleset's terms. */
export const moveSchema = z.object({
  name: idSchema,
  /** Absent for a move that is about the whole game or an objective. */
  unit: unitIdSchema.optional(),
  target: unitIdSchema.optional(),
  objective: idSchema.optional(),
  side: idSchema.optional(),
  value: idSchema.optional(),
  models: modelIdsSchema.optional(),
});
export type Move = z.infer<typeof moveSchema>;

/** A button that makes a move. */
export interface Control {
  readonly label: string;
  readonly move: Move;
  /** Buttons with the same group share a row, under that name. */
  readonly group?: string;
  /** For a switch or one of several choices. */
  readonly active?: boolean;
  /** `main` stands out; `blocked` is dimmed, and tapping it tells why; `rare` is folded away until asked for. */
  readonly weight?: 'main' | 'blocked' | 'rare';
  /** A second tap is meant, as on "+1". Its move then names a step, never a total. */
  readonly repeats?: boolean;
}

/** What a ruling answers. */
export interface Topic {
  /** For the label on the table, such as "cover?". */
  readonly tag: string;
  /** To follow "Check by eye", such as "whether it has cover". */
  readonly question: string;
}

/** A ruling, as one answer to a question. */
export interface Finding extends Control {
  /** Without one, it is asked only where it decides the shot. */
  readonly topic?: Topic;
}

/** Something that the players must settle. */
export interface Prompt {
  readonly id: string;
  readonly text: string;
  readonly controls: readonly Control[];
}

/** Everything within `distance` of the footprints. */
export interface Ring {
  /** `sense` is for how far a unit notices things, and `own-sense` for how far one model of it does. */
  readonly kind: 'weapon' | 'sense' | 'own-sense';
  readonly label: string;
  readonly around: readonly Footprint[];
  readonly distance: number;
}

/** Outlines that a ruleset wants on the table, such as the ground that counts for an objective. */
export interface Mark {
  readonly outlines: readonly Polygon[];
  /** It takes that side's colour. */
  readonly side?: string;
  readonly label?: string;
  readonly dashed?: boolean;
  readonly shaded?: boolean;
}

/** The score, and how each objective stands at this moment. */
export interface Scoreboard<Button = Control> {
  readonly sides: readonly { readonly side: string; readonly score: number; readonly controls: readonly Button[] }[];
  /** What the score counts, such as "VP". */
  readonly unit: string;
  readonly objectives: readonly {
    readonly id: string;
    readonly name: string;
    readonly holder?: string;
    /** What each side has there, in the order of `sides`. */
    readonly totals: readonly number[];
    /** Who holds it and why, in a few words. */
    readonly text: string;
    /** The camera's error could change the holder. */
    readonly doubtful: boolean;
    /** So could this number, which a list does not give. */
    readonly lack?: Lack;
    readonly controls: readonly Button[];
  }[];
}

export interface TurnFlow {
  /**
   * `together`: both sides act in each phase. `side-by-side`: each side has a turn of all the phases, and those make a round.
   * `alternating`: the sides activate one unit each until none is left.
   */
  readonly order: 'together' | 'side-by-side' | 'alternating';
  /** What the game calls the thing that it counts, such as "Turn" or "Round". */
  readonly round: string;
  readonly phases: readonly string[];
  /** Where sides have turns: the phases in which the other side moves too. */
  readonly sharedPhases?: readonly string[];
}

export interface Coherency {
  /** The widest gap between neighbours in a unit, by which the tracker and deployment group models. */
  gap(game: Game): number;
  /** The models that stand out of coherency. */
  strays(game: PlacedGame, unit: PlacedUnit): ModelId[];
}

/** Something that the players may say of one piece of terrain. */
export interface Trait {
  readonly key: string;
  readonly label: string;
  /** A piece has at most one trait of a group. */
  readonly group: string;
}

/** What the aids for planning a move ask of a ruleset. `planningOf` fills in whatever it leaves out. */
export interface Planning {
  /** The house rules, and what players may say of a piece, that only the aids use. */
  readonly settings: readonly Setting[];
  readonly traits: readonly Trait[];
  /** The usual one first. */
  paces(game: PlacedGame, unit: PlacedUnit): Pace[];
  /** The terrain and models that stop or slow this unit. */
  hindrances(game: PlacedGame, unit: PlacedUnit): Hindrance[];
  /** Whether going up and down a ruin's floors costs this unit nothing. Otherwise each inch counts. */
  climbsFreely(unit: PlacedUnit): boolean;
  /** Those other than shooting, which follow from the paces and the weapons. */
  threats(game: PlacedGame, unit: PlacedUnit): Threat[];
  /** Whether a verdict's unit is in sight, in range or not. */
  sees(verdict: Verdict): boolean;
  /** How the charger could charge the target, in a few words; undefined if it could not. */
  charge(game: PlacedGame, charger: PlacedUnit, target: PlacedUnit, verdict: Verdict): string | undefined;
  /** The plainest sight first; a spot counts for the first that sees it. */
  sight(game: PlacedGame, unit: PlacedUnit): Seen[];
  arrivals(game: PlacedGame, unit: PlacedUnit): Arrival[];
  /** Whether the unit may start the game outside its side's zone. */
  deploysAnywhere(unit: PlacedUnit): boolean;
}

/** All that the app knows of a game system. Screens are built from these descriptions, so it needs no UI of its own. */
export interface Ruleset<Facts extends object = object> {
  readonly id: string;
  readonly name: string;
  readonly flow: TurnFlow;
  readonly tape: Tape;
  readonly coherency: Coherency;
  readonly settings: readonly Setting[];
  readonly statistics: readonly Statistic[];
  /** The special rules and keywords that have an effect, of units and of weapons, as an army list spells them. */
  readonly specialRules: readonly string[];
  readonly weaponRules?: readonly string[];
  /** What players may say that a special rule does, where the app does not know it. */
  readonly ruleEffects?: readonly RuleEffect[];
  readonly terrainTraits?: readonly Trait[];
  /** The schema of each `state`. Say things of a model in its own state: nothing keeps a list of ids up to date. */
  readonly state: { readonly [Owner in 'game' | 'unit' | 'model' | 'objective']?: z.ZodObject };
  /** What the aids for planning a move need to know, where it differs from the usual. */
  readonly planning?: Partial<Planning>;
  readonly usesLeaders: boolean;
  /** Whether a unit's models may fire at different targets. */
  readonly splitsFire: boolean;
  /** Whether a unit's buttons offer to attach leaders, board transports and go into reserve. */
  readonly regroups?: boolean;
  /** Each throws a Refusal where the rules forbid it. */
  readonly moves: Readonly<Record<string, (game: PlacedGame, move: Move) => Step>>;

  /** What `tablesight resolve --json` prints beside `targets`. */
  answers?(game: PlacedGame, shooter: PlacedUnit): object;
  /** `selected` is the unit that the players have tapped, if any. */
  marks?(game: PlacedGame, selected?: PlacedUnit): Mark[];
  scoreboard?(game: PlacedGame): Scoreboard;
  /** The unit with its weapons' ranges as its special rules make them. */
  armed?(unit: PlacedUnit): PlacedUnit;
  /** Both units must be on the table. */
  verdict(game: PlacedGame, shooter: PlacedUnit, target: PlacedUnit): Verdict<Facts>;
  /** What a verdict may turn on that the game does not say, beyond the places, terrain, weapons and statistics. */
  unknowns?(game: PlacedGame, shooter: PlacedUnit, target: PlacedUnit): Unknown[];
  /** `focus` is the verdict on the target that the players have singled out. */
  rings(game: PlacedGame, unit: PlacedUnit, focus?: Verdict<Facts>): Ring[];
  /** A line for the selected unit's heading: what a player should know before choosing a target. */
  status(game: PlacedGame, unit: PlacedUnit): string | undefined;
  /** How far the unit may move; undefined if its profile does not say. */
  reach(game: PlacedGame, unit: PlacedUnit): number | undefined;
  /** A number that the unit's list does not give, and that is wanted now. */
  lack?(game: PlacedGame, unit: PlacedUnit): Lack | undefined;
  /** Why the unit should not be acting now, beyond whose turn it is. */
  restraint?(unit: PlacedUnit): string | undefined;
  /** Why the unit may not board that transport from where its models are, or last were. */
  boardingFault?(game: PlacedGame, unit: PlacedUnit, transport: PlacedUnit): string | undefined;
  /** A word or two for each state that the unit is in. */
  markers(game: PlacedGame, unit: PlacedUnit): string[];
  /** What stands for each of those on the table. One that has none is written out. */
  readonly icons?: MarkerIcons;
  /** The models that have had their shot. */
  spentModels(unit: PlacedUnit): ModelId[];
  unitControls(game: PlacedGame, unit: PlacedUnit): Control[];
  /** `picked` holds the models that the player chose to fire, if any. */
  targetControls(game: PlacedGame, shooter: PlacedUnit, verdict: Verdict<Facts>, picked: readonly ModelId[]): Control[];
  /** One that would go without its controls being used is warned of, and noted in the log. Keep its id until then. */
  prompts(game: PlacedGame): Prompt[];
  /** A prompt about a unit whose farthest model the camera has seen go so many inches in this turn. */
  promptAfterMove?(game: PlacedGame, unit: PlacedUnit, inches: number): Prompt | undefined;
  /** What a move means in the game's present phase. Undefined if it cannot be made then: the next phase is then tried. */
  readMove?(game: PlacedGame, seen: SeenMove): Meaning | undefined;
  /** Upkeep, given the game with its new `turn`, `phase` and `active` side. */
  beginPhase(game: PlacedGame): Game;
}
