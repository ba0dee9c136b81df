import type { Army, Profile } from '../game/army';
import type { SettingValue } from '../game/fields';
import type { LogEntry, Objective } from '../game/game';
import type { Setting } from '../game/settings';
import type { Terrain } from '../geometry/terrain';
import type { Tone } from '../overlay/shapes';
import type { Control, Outcome } from '../rules/ruleset';
import type { PlayCommand } from './play';

export interface Button extends Omit<Control, 'move'> {
  readonly command: PlayCommand;
}

export interface UnitView {
  readonly id: string;
  readonly side: string;
  readonly tone: Tone;
  readonly profile: Profile;
  readonly models: readonly string[];
  readonly leader?: string;
  /** The name of each special weapon, by the model that carries it. */
  readonly carriers: Readonly<Record<string, string>>;
  readonly losses: number;
  readonly markers: readonly string[];
}

export interface TargetView {
  readonly unit: string;
  readonly outcome: Outcome;
  readonly headline: string;
  readonly range: string;
  readonly distance: string;
  readonly reason: string;
  readonly notes: readonly string[];
  /** What makes it too close to call, and whether a tape's reading would settle it. */
  readonly closeCall?: { readonly text: string; readonly byTape: boolean };
  /** The tape's reading, while it holds. */
  readonly tape?: number;
  /** The rare ones only for the target in focus. */
  readonly buttons: readonly Button[];
}

export interface SelectionView {
  readonly unit: string;
  readonly status?: string;
  readonly focus?: string;
  /** The models chosen to fire next, and those that have had their shot. */
  readonly picked: readonly string[];
  readonly spent: readonly string[];
  readonly buttons: readonly Button[];
  /** Nearest first; empty while verdicts are paused. */
  readonly targets: readonly TargetView[];
}

export interface Question {
  readonly id: string;
  readonly text: string;
  readonly buttons: readonly Button[];
  /** The models that it is about, which are ringed on the table. */
  readonly models: readonly string[];
  /** A tap on one of `models` answers it, by making that one the leader. */
  readonly asksForLeader?: boolean;
}

export interface PieceView extends Terrain {
  readonly id: string;
}

export interface PlayState {
  readonly ruleset: {
    readonly id: string;
    readonly name: string;
    readonly phases: readonly string[];
    readonly specialRules: readonly string[];
    readonly usesLeaders: boolean;
    readonly splitsFire: boolean;
  };
  readonly rulesets: readonly { readonly id: string; readonly name: string }[];
  readonly turn: number;
  readonly phase: number;
  readonly live: boolean;
  /** The actions that undo and redo would take back or repeat. */
  readonly undo?: string;
  readonly redo?: string;
  /** Counts the actions, undos and redos since the app started. */
  readonly revision: number;
  readonly sides: readonly { readonly name: string; readonly tone: Tone }[];
  readonly units: readonly UnitView[];
  readonly selection?: SelectionView;
  readonly questions: readonly Question[];
  readonly measurement?: {
    readonly from: string;
    readonly to?: string;
    readonly range?: string;
    readonly distance?: string;
  };
  readonly movement?: { readonly text: string; readonly fault: boolean };
  readonly terrain: readonly PieceView[];
  /** Detected terrain that the players have not dealt with. */
  readonly offers: readonly PieceView[];
  readonly objectives: readonly Objective[];
  /** The models that have a correction. */
  readonly fixed: readonly string[];
  readonly coherency: number;
  readonly settings: readonly (Setting & { readonly value: SettingValue })[];
  /** The end of the battle log, and the length of all of it. */
  readonly log: readonly Omit<LogEntry, 'inputs'>[];
  readonly logLength: number;
  readonly armies: readonly {
    readonly name: string;
    readonly side: string;
    readonly models: number;
    readonly sample: boolean;
  }[];
  /** The army that is being looked at or edited. */
  readonly openArmy?: Army;
}
