import type { Profile, Weapon } from '../../game/army/army';
import type { SettingValue } from '../../game/fields';
import type { LogEntry, Objective, Zone } from '../../game/game';
import type { ModelId, UnitId } from '../../game/ids';
import type { Bookmark } from '../../game/history/journal';
import type { Role } from '../../game/army/loadout';
import type { Thing } from '../../game/board/measuring';
import type { Oddity } from '../../game/army/oddities';
import type { Offer } from '../../game/table/offers';
import type { Setting } from '../../game/settings';
import type { Statistic } from '../../game/army/statistics';
import type { MarkerIcons } from '../../game/words/icons';
import type { Polygon } from '../../geometry/polygon';
import type { Point } from '../../geometry/spaces';
import type { Tape } from '../../geometry/tape';
import type { Tone } from '../../overlay/shapes';
import type { Lack } from '../../rules/doubt/cure';
import type { Control, Detail, Outcome, RuleEffect, Scoreboard, Trait, TurnFlow } from '../../rules/ruleset';
import type { AidKind, AidNote, AidView } from '../aids/aid';
import type { PlayCommand } from '../commands';

export interface Button extends Omit<Control, 'move'> {
  readonly command: PlayCommand;
}

export interface UnitView {
  readonly id: UnitId;
  readonly side: string;
  readonly tone: Tone;
  readonly profile: Profile;
  readonly models: readonly ModelId[];
  readonly leader?: ModelId;
  /** The name of each special weapon, by the model that carries it. */
  readonly carriers: Readonly<Record<string, string>>;
  /** Likewise the name of each model's group. */
  readonly members: Readonly<Record<string, string>>;
  /** What the players are being asked to point out. */
  readonly asking: readonly Role[];
  readonly needsLeader: boolean;
  /** Its list does not say how many models it has, and it is not yet on the table. */
  readonly uncounted: boolean;
  readonly oddities: readonly Oddity[];
  /** How many of its models have left the table, and the transport that they are in. */
  readonly waiting: number;
  readonly aboard?: UnitId;
  /** It is in reserve, and could come on now. */
  readonly mayArrive: boolean;
  readonly activated?: boolean;
  readonly losses: number;
  readonly markers: readonly string[];
  /** Those that it can have now. */
  readonly aids: readonly AidKind[];
}

/** What is unsure about a verdict, and the means to settle it. */
export interface DoubtView extends Question {
  readonly minor?: boolean;
  /** A nearer target puts the same question. */
  readonly isRepeat?: boolean;
  readonly byTape?: boolean;
  readonly lack?: Lack;
  /** Special rules that the players may explain. */
  readonly rules?: readonly string[];
}

export interface TargetView {
  readonly unit: UnitId;
  readonly outcome: Outcome;
  readonly headline: string;
  /** What the label on the table adds to the headline, such as how many models fire. */
  readonly tag?: string;
  /** What the headline leaves out of all that is in doubt, in a word or two for each. */
  readonly caveat?: string;
  readonly range: string;
  readonly distance: string;
  /** The range with its unit, which may be centimetres. */
  readonly length: string;
  readonly reason: string;
  readonly notes: readonly string[];
  readonly details?: readonly Omit<Detail, 'models'>[];
  readonly doubts: readonly DoubtView[];
  /** The tape's reading, while it holds. */
  readonly tape?: number;
  /** The rare ones only for the target in focus. */
  readonly buttons: readonly Button[];
}

export interface SelectionView {
  readonly unit: UnitId;
  readonly status?: string;
  readonly lack?: Lack;
  /** Without those whose carriers have fallen. */
  readonly weapons: readonly Weapon[];
  readonly focus?: UnitId;
  /** The label of the line of that verdict whose models are ringed. */
  readonly detail?: string;
  /** The models chosen to fire next, and those that have had their shot. */
  readonly picked: readonly ModelId[];
  readonly spent: readonly ModelId[];
  readonly buttons: readonly Button[];
  /** Nearest first; empty while verdicts are paused. */
  readonly targets: readonly TargetView[];
}

/** A place that answers a question. It is marked on the table with its letter, and has a button. */
export interface Spot {
  readonly letter: string;
  readonly at: Point;
  readonly command: PlayCommand;
}

export interface Question {
  readonly id: string;
  readonly text: string;
  readonly buttons: readonly Button[];
  /** The models that it is about, which are ringed on the table. */
  readonly models: readonly ModelId[];
  /** The player answers it by pointing out one of `models` as the leader. */
  readonly asksForLeader?: boolean;
  /** Or as the carrier of this weapon, who is of this group. */
  readonly gives?: { readonly weapon: string; readonly group?: string };
  readonly spots?: readonly Spot[];
  /** The player may answer it by tapping where this model stands. */
  readonly locates?: ModelId;
}

/** A piece in the game or on offer. */
export interface PieceView extends Offer {
  /** The outer ring of its footprint. */
  readonly outline: Polygon;
}

/** What follows from the game alone. */
export interface GameView {
  readonly ruleset: TurnFlow & {
    readonly id: string;
    readonly name: string;
    readonly tape: Tape;
    readonly statistics: readonly Statistic[];
    readonly specialRules: readonly string[];
    readonly weaponRules: readonly string[];
    readonly ruleEffects?: readonly RuleEffect[];
    readonly terrainTraits: readonly Trait[];
    readonly usesLeaders: boolean;
    readonly splitsFire: boolean;
    readonly regroups?: boolean;
    readonly icons?: MarkerIcons;
  };
  readonly turn: number;
  readonly phase: number;
  /** The side that is to play, where sides take turns. */
  readonly active?: string;
  /** What follows this phase: "phase", "turn" or "round". */
  readonly next: string;
  readonly sides: readonly { readonly name: string; readonly tone: Tone }[];
  readonly units: readonly UnitView[];
  readonly rangesHidden: boolean;
  readonly terrain: readonly PieceView[];
  readonly objectives: readonly Objective[];
  readonly scoreboard?: Scoreboard<Button>;
  readonly zones: readonly Zone[];
  /** The models that have a correction. */
  readonly fixed: readonly ModelId[];
  readonly coherency: number;
  readonly settings: readonly (Setting & { readonly value: SettingValue })[];
  readonly logLength: number;
}

/** The layout that is shown on the table, and how far the real one is from it. */
export interface ProjectedView {
  readonly name: string;
  readonly notes: readonly AidNote[];
}

export interface PlayState extends GameView {
  readonly rulesets: readonly { readonly id: string; readonly name: string }[];
  /** Those of all rulesets, any of which an army may hold. */
  readonly statistics: readonly Statistic[];
  /** Tells this game from the one before it. */
  readonly game: string;
  readonly live: boolean;
  /** The actions that undo and redo would take back or repeat. */
  readonly undo?: string;
  readonly redo?: string;
  /** The step that the app has just taken by itself. It is the one that an undo takes back. */
  readonly inferred?: string;
  /** The id of the game's state. Each action, undo and redo raises it, and it outlasts a restart. */
  readonly revision: number;
  readonly selection?: SelectionView;
  readonly questions: readonly Question[];
  /** What the camera has guessed, which needs no answer: of every unit, or what the selected unit's verdicts rest on. */
  readonly guesses: readonly (Question & { readonly unit: UnitId })[];
  readonly measurement?: {
    readonly from: string;
    readonly to?: string;
    readonly range?: string;
    readonly distance?: string;
    /** With its unit, which may be centimetres; and likewise each leg of a path. */
    readonly length?: string;
    readonly legs: readonly string[];
    readonly ends: readonly Thing[];
    readonly unsure?: boolean;
  };
  /** The aid that all screens share. */
  readonly aid?: AidView;
  readonly projectedLayout?: ProjectedView;
  readonly movement?: { readonly text: string; readonly fault: boolean };
  /** Detected terrain that the players have not dealt with. */
  readonly offers: readonly PieceView[];
  /** The end of the battle log. */
  readonly log: readonly Omit<LogEntry, 'inputs'>[];
  /** Where the journal has got to, so that a replay can keep up. */
  readonly journalEnd: Bookmark;
}
