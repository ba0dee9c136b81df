import type { PlacedGame, PlacedUnit } from '../../game/game';
import type { ModelId, UnitId } from '../../game/ids';
import { modelsOnTable, unitById } from '../../game/units/units';
import { exactText, lengthText } from '../../geometry/tape';
import { spot, type Footprint } from '../../geometry/footprint';
import type { Point } from '../../geometry/spaces';
import { graveDoubts } from '../../rules/doubt/trial';
import type { Ring, Ruleset, Verdict } from '../../rules/ruleset';
import type { Restyling } from '../overlay';
import type { Line } from '../shapes';
import {
  closedLine,
  envelopeOf,
  HALO,
  haloOf,
  openLine,
  pointNearest,
  rimOf,
  ringOn,
  widened,
  type Stroke,
} from './outlines';
import { labelSizes, shortened, styleOf, wrapped, type Layer } from './styles';
import { labelAnchor } from './table-layer';

/** The selected unit, and what it can shoot at. */
export interface Aiming {
  readonly shooter: PlacedUnit;
  readonly verdicts: readonly Verdict[];
  readonly focus?: UnitId;
  /** The label of the line of that verdict whose models are ringed, in place of all that are in range. */
  readonly detail?: string;
  readonly picked: readonly ModelId[];
}

/** In characters. */
const SHORT_LABEL = 6;
const TAG_WIDTH = 13;
const CAPTION_WIDTH = 26;
const CAPTION_DETAILS = 5;

const RING_STROKES: Readonly<Record<Ring['kind'], Stroke>> = {
  weapon: { tone: 'white', width: 0.09 },
  sense: { tone: 'pink', width: 0.11 },
  'own-sense': { tone: 'pink', width: 0.08, dashed: true },
};

const footprintsOf = (unit: PlacedUnit): Footprint[] => modelsOnTable(unit).map((model) => model.footprint);

const SHOOTER: Restyling = { tone: 'white', width: 0.13 };

/** It waits unseen until the unit is the shooter or a target. */
export const unitOutline = (unit: PlacedUnit): Line[] => envelopeOf(footprintsOf(unit), HALO, SHOOTER);

/** How each unit's outline is drawn. */
export const outlineLooks = ({ shooter, verdicts, focus }: Aiming): Map<UnitId, Restyling> =>
  new Map(
    verdicts.map((verdict): [UnitId, Restyling] => [
      verdict.unit,
      {
        tone: styleOf(verdict).tone,
        width: focus === verdict.unit ? 0.18 : 0.11,
        dashed: verdict.outcome === 'unseen' || undefined,
      },
    ]),
  ).set(shooter.id, SHOOTER);

function ringLayer(game: PlacedGame, ring: Ring): Layer {
  const stroke = RING_STROKES[ring.kind];
  const lines = ringOn(game.table, ring.around, ring.distance, stroke);
  // The two sense rings run close together, so their labels keep to different parts of the table.
  const aim: Point = [
    game.table.width / 2,
    game.table.depth * { weapon: 0.1, sense: 0.9, 'own-sense': 0.25 }[ring.kind],
  ];
  const at = pointNearest(lines, aim);
  const size = labelSizes(game.table).small;
  return { lines, labels: at ? [{ beside: spot(at), text: shortened(ring.label), size, tone: stroke.tone }] : [] };
}

function targetLayer(game: PlacedGame, ruleset: Ruleset, verdict: Verdict, focus: string | undefined): Layer {
  const { unit, outcome, gap, sightLine, tag, reason, details = [], obstacle } = verdict;
  const [target, doubts] = [unitById(game, unit), graveDoubts(verdict)];
  const { tone, symbol } = styleOf(verdict);
  const [focused, dashed] = [focus === unit, outcome === 'unseen' || undefined];
  // The line to lay the tape or to look along, and what to look at.
  const lines = doubts.flatMap(({ line, outline }) => [
    ...(line ? [openLine(line, { tone, width: focused || !focus ? 0.14 : 0.06 })] : []),
    ...(outline && focused ? [closedLine(outline, { tone, width: 0.14, dashed: true })] : []),
  ]);
  if (!doubts.some(({ line }) => line)) {
    if (focused || !focus) lines.push(openLine(sightLine, { tone, width: focused ? 0.12 : 0.06, dashed }));
    if (focused && obstacle) lines.push(closedLine(obstacle, { tone, width: 0.1 }));
    if (focused) lines.push(openLine([gap.from, gap.to], { tone: 'white', width: 0.05 }));
  }

  const { large, small } = labelSizes(game.table);
  const beside = widened(labelAnchor(target), HALO);
  const { closeCall } = verdict;
  const length = closeCall
    ? exactText(ruleset.tape, closeCall.distance, closeCall.error)
    : lengthText(ruleset.tape, gap.distance, gap.error);
  const tags = doubts[0] ? [doubts[0].tag] : [tag, verdict.doubts?.[0]?.tag];
  const words = verdict.doubts?.[0] ? wrapped(tags.filter(Boolean).join(' '), TAG_WIDTH) : tag;
  const text = [`${symbol} ${length}`, words].filter(Boolean).join('\n');
  // A longer label is set smaller, so that it still finds room beside its unit.
  const size = text.length > SHORT_LABEL ? (large + small) / 2 : large;
  // Screens have the reason in their list of targets.
  const counts = details.slice(0, CAPTION_DETAILS).map(({ label, text }) => `${label}: ${text}`);
  const unsure = (doubts.length > 0 ? doubts : (verdict.doubts ?? [])).map(({ text }) => text);
  const plain = outcome === 'target' && counts.length > 0 ? counts : [reason, ...counts];
  const said = doubts.length > 0 ? unsure : [...plain, ...unsure];
  const caption = {
    beside,
    text: said.map((sentence) => wrapped(sentence, CAPTION_WIDTH)).join('\n'),
    size: small,
    tone: 'white',
    only: 'projector',
  } as const;
  return { lines, labels: [{ beside, text, size, tone, unit, subject: unit }, ...(focused ? [caption] : [])] };
}

function shooterLines(ruleset: Ruleset, { shooter, verdicts, focus, detail, picked }: Aiming): Line[] {
  const spent = ruleset.spentModels(shooter);
  const focused = verdicts.find(({ unit }) => unit === focus);
  const inRange = focused?.details?.find(({ label }) => label === detail)?.models ?? focused?.modelsInRange ?? [];
  const marks = modelsOnTable(shooter).flatMap(({ id, footprint, elevation }) => {
    const tone = spent.includes(id) ? 'grey' : picked.includes(id) ? 'yellow' : inRange.includes(id) && 'green';
    return tone ? rimOf(footprint, { tone, width: 0.1, fill: 0.55, elevation, only: 'screen' }) : [];
  });
  const reaching = modelsOnTable(shooter).filter(({ id }) => inRange.includes(id) && !spent.includes(id));
  return [
    ...marks,
    ...haloOf(
      reaching.map((model) => model.footprint),
      HALO - 0.15,
      { tone: 'green', width: 0.1, only: 'projector' },
    ),
  ];
}

export function verdictLayers(game: PlacedGame, ruleset: Ruleset, aiming: Aiming): Layer[] {
  const { shooter, verdicts, focus } = aiming;
  // A far enemy in a very large game has its outline's colour, and its line in the list.
  const targets = verdicts.filter(({ brief }) => !brief).map((verdict) => targetLayer(game, ruleset, verdict, focus));
  const rings = ruleset.rings(
    game,
    shooter,
    verdicts.find(({ unit }) => unit === focus),
  );
  return [
    // Every range gets its place before the caption does.
    { lines: [], labels: targets.map(({ labels }) => labels[0]!) },
    ...targets.map(({ lines, labels }) => ({ lines, labels: labels.slice(1) })),
    ...rings.map((ring) => ringLayer(game, ring)),
    { lines: shooterLines(ruleset, aiming), labels: [] },
  ];
}
