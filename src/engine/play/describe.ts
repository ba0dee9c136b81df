import type { Profile } from '../../game/army';
import type { Game, Unit } from '../../game/game';
import type { Measurement } from '../../game/measuring';
import type { Movement } from '../../game/movement';
import { overrideOf, TAPE } from '../../game/overrides';
import { COHERENCY, settingOf } from '../../game/settings';
import { isOnTable, nameOf, sidesOf, unitById } from '../../game/units';
import { hundredths, plural } from '../../game/wording';
import { sideTones } from '../../overlay/play/styles';
import type { PlayScene } from '../../overlay/play/play-overlay';
import type { Aiming } from '../../overlay/play/verdict-layer';
import type { PieceView, PlayState, SelectionView, TargetView } from '../../protocol/play-state';
import type { Ruleset, Verdict } from '../../rules/ruleset';
import { settingsOf } from '../../rules/turns';
import { buttonFor } from './questions';

/** A unit from a file written by hand may have only some of a profile. */
function profileOf(unit: Unit): Profile {
  const { base, height, move, leadership, nerve, awareness, weaponRange, rules = [] } = unit;
  const weapons = unit.weapons ?? (weaponRange === undefined ? [] : [{ name: 'Weapon', range: weaponRange }]);
  const size = unit.size ?? Math.max(1, unit.models.length);
  return { name: nameOf(unit), size, base, height, move, leadership, nerve, awareness, weapons, rules };
}

function describeTarget(
  game: Game,
  ruleset: Ruleset,
  { shooter, focus, picked }: Aiming,
  verdict: Verdict,
): TargetView {
  const { unit, outcome, headline, reason, notes, gap, closeCall } = verdict;
  const controls = [...(closeCall?.settledBy ?? []), ...ruleset.targetControls(game, shooter, verdict, picked)];
  const tape = overrideOf(game, TAPE, [shooter, unitById(game, unit)])?.value;
  return {
    unit,
    outcome,
    headline,
    range: ruleset.range(gap.distance),
    distance: hundredths(gap.distance),
    reason,
    notes,
    closeCall: closeCall && {
      text: `${hundredths(closeCall.distance)} in, give or take ${closeCall.error.toFixed(2)}, at the very end of ${closeCall.limit}.`,
      byTape: !closeCall.settledBy,
    },
    tape: typeof tape === 'number' ? tape : undefined,
    buttons: controls.filter(({ weight }) => weight !== 'rare' || focus === unit).map(buttonFor),
  };
}

export function describeSelection(game: Game, ruleset: Ruleset, aiming: Aiming): SelectionView {
  const { shooter, verdicts, focus, picked } = aiming;
  return {
    unit: shooter.id,
    status: isOnTable(shooter) ? ruleset.status(game, shooter) : 'It is not on the table.',
    focus,
    picked,
    spent: ruleset.spentModels(shooter),
    buttons: ruleset.unitControls(game, shooter).map(buttonFor),
    targets: verdicts
      .toSorted((a, b) => a.gap.distance - b.gap.distance)
      .map((verdict) => describeTarget(game, ruleset, aiming, verdict)),
  };
}

function describeMovement({ unit, reach, strides, outOfCoherency }: Movement): PlayState['movement'] {
  const farthest = Math.max(0, ...strides.map(({ distance }) => distance));
  const tooFar = strides.filter((stride) => stride.tooFar).length;
  const faults = [
    tooFar > 0 && `Too far: ${plural(tooFar, 'model')}.`,
    outOfCoherency.length > 0 && `Out of coherency: ${plural(outOfCoherency.length, 'model')}.`,
  ].filter(Boolean);
  const moved = `${nameOf(unit)} moved up to ${farthest.toFixed(1)}″${reach ? ` of its ${reach}″` : ''}.`;
  return { text: [moved, ...faults].join(' '), fault: faults.length > 0 };
}

function describeMeasurement(ruleset: Ruleset, { from, to, gap }: Measurement): PlayState['measurement'] {
  return {
    from: from.name,
    to: to?.name,
    range: gap && ruleset.range(gap.distance),
    distance: gap && hundredths(gap.distance),
  };
}

type Described = Omit<
  PlayState,
  'rulesets' | 'live' | 'undo' | 'redo' | 'revision' | 'selection' | 'questions' | 'offers' | 'armies'
>;

/** The part of the screens' state that follows from what is on the table. */
export function describeScene(
  { board: { game }, ruleset, movement, measurement }: PlayScene,
  logLines: number,
): Described {
  const { id, name, phases, specialRules, usesLeaders, splitsFire } = ruleset;
  const toneOf = sideTones(game);
  return {
    ruleset: { id, name, phases, specialRules, usesLeaders, splitsFire },
    turn: game.turn,
    phase: game.phase,
    sides: sidesOf(game).map((side) => ({ name: side, tone: toneOf(side) })),
    units: game.units.map((unit) => ({
      id: unit.id,
      side: unit.side,
      tone: toneOf(unit.side),
      profile: profileOf(unit),
      models: unit.models.map((model) => model.id),
      leader: unit.leader,
      carriers: Object.fromEntries(unit.models.flatMap(({ id, weapon }) => (weapon ? [[id, weapon]] : []))),
      losses: unit.losses ?? 0,
      markers: ruleset.markers(game, unit),
    })),
    measurement: measurement && describeMeasurement(ruleset, measurement),
    movement: movement && describeMovement(movement),
    // Reading a game gives every piece an id.
    terrain: game.terrain as PieceView[],
    objectives: game.objectives,
    fixed: game.fixes.map((fix) => fix.model),
    coherency: settingOf(game, COHERENCY),
    settings: settingsOf(ruleset).map((setting) => ({ ...setting, value: settingOf(game, setting) })),
    log: game.log.slice(-logLines).map(({ inputs, ...entry }) => entry),
    logLength: game.log.length,
  };
}
