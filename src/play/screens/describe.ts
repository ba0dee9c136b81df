import { armouryOf, carriedBy } from '../../game/army/armoury';
import type { Weapon } from '../../game/army/army';
import { withoutEstimate, type PlacedGame, type PlacedUnit } from '../../game/game';
import type { Measurement } from '../../game/board/measuring';
import { overrideOf, TAPE } from '../../game/overrides';
import type { Offer } from '../../game/table/offers';
import { odditiesOf } from '../../game/army/oddities';
import { openRoles } from '../../game/units/roles';
import { settingOf } from '../../game/settings';
import {
  enemiesOf,
  isOnTable,
  isWipedOut,
  lacksLeader,
  nameOf,
  profileOf,
  sidesOf,
  unitById,
} from '../../game/units/units';
import { exactWords } from '../../game/words/lengths';
import { figureText, lengthText, rangeText, strideText } from '../../geometry/tape';
import { sideTones } from '../../overlay/play/styles';
import type { Aiming } from '../../overlay/play/verdict-layer';
import { graveDoubts } from '../../rules/doubt/trial';
import { headlineOf } from '../../rules/doubt/weigh';
import { mayArrive } from '../aids/arrival';
import type {
  Button,
  DoubtView,
  GameView,
  PieceView,
  PlayState,
  SelectionView,
  TargetView,
  UnitView,
} from './play-state';
import { houseRulesOf, traitsOf } from '../../rules/referee/house-rules';
import type { Ruleset, Scoreboard, Verdict } from '../../rules/ruleset';
import { activeSide, nextStepName } from '../../rules/referee/turn-flow';
import { aidsFor } from '../aids/aids';
import { doubtDescriber } from '../doubts/views';
import { mayKnow, rangesAreHidden } from '../turns/hidden-ranges';
import { storeyButtons } from '../corrections/storey-buttons';
import { buttonFor } from '../questions/draft';
import { passengersOf, regroupingButtons, whereabouts } from '../units/regrouping';

export const pieceView = (piece: Offer): PieceView => ({ ...piece, outline: piece.footprint[0]! });

/** In inches. The camera is never so far out, so a reading beyond this is likelier a slip. */
const LIKELY_TAPE_SHIFT = 3;
/** Inches. It sets only how many decimals the camera's own figure is given to. */
const CAMERA_ERROR = 0.1;

/** What a verdict's line says before it is opened. */
function lineOf(verdict: Verdict): Pick<TargetView, 'headline' | 'tag' | 'caveat'> {
  const [headline, [grave]] = [headlineOf(verdict), graveDoubts(verdict)];
  const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\d]+/gu) ?? [];
  const isNews = (tag: string): boolean => wordsOf(tag).some((word) => !wordsOf(headline).includes(word));
  const others = (verdict.doubts ?? []).flatMap(({ tag }) => (tag === grave?.tag ? [] : tag));
  return {
    headline,
    tag: (!grave && verdict.tag?.split(' · ').filter(isNews).join(' · ')) || undefined,
    caveat: [...new Set(others)].join(' ') || undefined,
  };
}

function describeTarget(
  game: PlacedGame,
  ruleset: Ruleset,
  { shooter, focus, picked }: Aiming,
  verdict: Verdict,
  doubts: readonly DoubtView[],
): TargetView {
  const { unit, outcome, reason, notes, details, gap, brief } = verdict;
  const controls = brief ? [] : ruleset.targetControls(game, shooter, verdict, picked);
  const { value: tape, measured = 0 } = overrideOf(game, TAPE, [shooter, unitById(game, unit)]) ?? {};
  const doubted = typeof tape === 'number' && Math.abs(tape - measured) > LIKELY_TAPE_SHIFT;
  return {
    unit,
    outcome,
    ...lineOf(verdict),
    range: rangeText(ruleset.tape, gap.distance, gap.error),
    distance: figureText(ruleset.tape, gap.distance, gap.error),
    length: lengthText(ruleset.tape, gap.distance, gap.error),
    reason,
    notes: doubted
      ? [
          ...notes,
          `The camera has ${exactWords(ruleset.tape, { distance: measured, error: CAMERA_ERROR })}: check the tape’s reading.`,
        ]
      : notes,
    details: details?.map(({ models, ...detail }) => detail),
    doubts,
    tape: typeof tape === 'number' ? tape : undefined,
    buttons: controls.filter(({ weight }) => weight !== 'rare' || focus === unit).map(buttonFor),
  };
}

/** The unit's weapons that a model still carries, or that the players have yet to point out. */
function weaponsLeft(unit: PlacedUnit): Weapon[] {
  if (!unit.losses || unit.models.length === 0) return unit.weapons ?? [];
  return armouryOf(unit).flatMap((stock) => {
    const [{ weapon }, count] = [stock, carriedBy(stock)];
    return count > 0 ? { ...weapon, count: weapon.count && Math.min(weapon.count, count) } : [];
  });
}

/** In the order of the army list, since nearest first would give ranges away. */
const declarations = (game: PlacedGame, unit: PlacedUnit): Button[] =>
  enemiesOf(game, unit)
    .filter(({ id }) => isOnTable(unit) && !mayKnow(game, unit, id))
    .map((enemy) => ({
      label: nameOf(enemy),
      group: 'Declare a target to see its range',
      command: { type: 'declare', unit: unit.id, target: enemy.id },
    }));

export function describeSelection(game: PlacedGame, ruleset: Ruleset, aiming: Aiming): SelectionView {
  const { shooter, verdicts, focus, detail, picked } = aiming;
  const describeDoubts = doubtDescriber(game, focus);
  return {
    unit: shooter.id,
    lack: isOnTable(shooter) ? ruleset.lack?.(game, shooter) : undefined,
    status: isOnTable(shooter) ? ruleset.status(game, shooter) : whereabouts(game, shooter),
    weapons: weaponsLeft(ruleset.armed?.(shooter) ?? shooter),
    focus,
    detail,
    picked,
    spent: ruleset.spentModels(shooter),
    buttons: [
      ...(isWipedOut(shooter) ? [] : ruleset.unitControls(game, shooter)).map(buttonFor),
      ...storeyButtons(game, shooter),
      ...(ruleset.regroups ? regroupingButtons(game, shooter) : []),
      ...(ruleset.flow.order === 'alternating' && !shooter.activated && !isWipedOut(shooter)
        ? [{ label: 'End activation', command: { type: 'end-activation', unit: shooter.id } } as const]
        : []),
      ...declarations(game, shooter),
    ],
    targets: verdicts
      .toSorted((a, b) => a.gap.distance - b.gap.distance)
      .map((verdict) =>
        describeTarget(game, ruleset, aiming, verdict, describeDoubts(verdict.unit, verdict.doubts ?? [])),
      ),
  };
}

export function describeMeasurement(
  ruleset: Ruleset,
  { from, to, gap, legs, ends, unsure }: Measurement,
): PlayState['measurement'] {
  return {
    from: from.name,
    to: to?.name,
    range: gap && rangeText(ruleset.tape, gap.distance, gap.error),
    distance: gap && figureText(ruleset.tape, gap.distance, gap.error),
    length: gap && lengthText(ruleset.tape, gap.distance, gap.error),
    legs: legs.map(({ distance }) => strideText(ruleset.tape, distance)),
    ends,
    ...(unsure && { unsure }),
  };
}

const describeScoreboard = ({ unit, sides, objectives }: Scoreboard): PlayState['scoreboard'] => ({
  unit,
  sides: sides.map((row) => ({ ...row, controls: row.controls.map(buttonFor) })),
  objectives: objectives.map((row) => ({ ...row, controls: row.controls.map(buttonFor) })),
});

function correctedModels({ units, loose, bindings }: PlacedGame): PlayState['fixed'] {
  const models = [...units.flatMap((unit) => unit.models), ...loose];
  const resized = models
    .filter((model) => model.base ?? withoutEstimate(model).height !== undefined)
    .map(({ id }) => id);
  return [...new Set([...resized, ...bindings.flatMap(({ model, fix }) => (fix ? model : []))])];
}

/** The part of the screens' state that follows from the game alone. */
export function describeGame(game: PlacedGame, ruleset: Ruleset): GameView {
  const {
    id,
    name,
    flow,
    tape,
    statistics,
    specialRules,
    weaponRules = [],
    ruleEffects,
    usesLeaders,
    splitsFire,
    regroups,
  } = ruleset;
  const [toneOf, terrainTraits] = [sideTones(game), traitsOf(ruleset)];
  return {
    ruleset: {
      id,
      name,
      ...flow,
      tape,
      statistics,
      specialRules,
      weaponRules,
      ruleEffects,
      terrainTraits,
      usesLeaders,
      splitsFire,
      regroups,
      icons: ruleset.icons,
    },
    turn: game.turn,
    phase: game.phase,
    active: activeSide(ruleset, game),
    next: nextStepName(ruleset, game),
    sides: sidesOf(game).map((side) => ({ name: side, tone: toneOf(side) })),
    units: game.units.map((unit): UnitView => ({
      id: unit.id,
      side: unit.side,
      tone: toneOf(unit.side),
      profile: profileOf(unit),
      models: unit.models.map((model) => model.id),
      leader: unit.leader,
      carriers: Object.fromEntries(
        unit.models.flatMap(({ id, weapons }) => (weapons?.[0] ? [[id, weapons[0].name]] : [])),
      ),
      members: Object.fromEntries(unit.models.flatMap(({ id, group }) => (group ? [[id, group]] : []))),
      asking: openRoles(unit),
      uncounted: unit.size === undefined && unit.models.length === 0,
      oddities: odditiesOf(unit),
      needsLeader: usesLeaders && lacksLeader(unit),
      waiting: unit.waiting?.length ?? 0,
      aboard: unit.aboard,
      mayArrive: mayArrive(game, ruleset, unit),
      activated: unit.activated,
      losses: unit.losses ?? 0,
      markers: [...ruleset.markers(game, unit), ...passengersOf(game, unit).map((name) => `Carries ${name}`)],
      aids: aidsFor(game, unit),
    })),
    rangesHidden: rangesAreHidden(game),
    terrain: game.terrain.map(pieceView),
    objectives: game.objectives,
    scoreboard: ruleset.scoreboard && describeScoreboard(ruleset.scoreboard(game)),
    zones: game.zones,
    fixed: correctedModels(game),
    coherency: ruleset.coherency.gap(game),
    settings: houseRulesOf(ruleset).map((setting) => ({ ...setting, value: settingOf(game, setting) })),
    logLength: game.log.length,
  };
}
