import { memo, useMemo, type ReactNode } from 'react';
import { labelSizes } from '../../overlay/play/styles';
import { middleOfBox } from '../../overlay/room';
import { ICON_WIDTH, LINE_HEIGHT, TONES, type Label } from '../../overlay/shapes';
import { Plate } from './Plate';
import type { TableSheet } from './projection';
import { layOutUpright, silhouetteOf, type Silhouette, type Standing } from './upright-layout';

/** A small label's text is this share of the unzoomed picture, and at least legible on a phone. */
const SHARE_OF_PICTURE = 1 / 64;
const LEAST_FONT = 10;
const LEAST_GRIP = 15;
/** Where text would be smaller than this beside the models, as on a phone, two lines would crowd each other off the table. */
const CRAMPED_FONT = 8;
const MOST_MEASURED = 2000;

const widths = new Map<string, number>();
let ruler: CanvasRenderingContext2D | undefined;

/** In heights of the text. Fonts differ from one machine to the next. */
function widthOf(line: string): number {
  if (!ruler) {
    ruler = document.createElement('canvas').getContext('2d')!;
    ruler.font = `650 100px ${getComputedStyle(document.documentElement).fontFamily}`;
  }
  if (widths.size > MOST_MEASURED) widths.clear();
  if (!widths.has(line)) widths.set(line, ruler.measureText(line).width / 100);
  return widths.get(line)!;
}

const silhouettes = new WeakMap<Standing, { sheet: TableSheet; seen: Silhouette }>();

function recalled(sheet: TableSheet, thing: Standing): Silhouette {
  if (silhouettes.get(thing)?.sheet !== sheet) silhouettes.set(thing, { sheet, seen: silhouetteOf(sheet, thing) });
  return silhouettes.get(thing)!.seen;
}

interface UprightLabelsProps {
  readonly labels: readonly Label[];
  readonly keepClear: readonly Standing[];
  /** Each unit's models on the table. */
  readonly units?: ReadonlyMap<string, readonly Standing[]>;
  readonly sheet: TableSheet;
  /** The size of a screen pixel in sheet units, and how far the player has zoomed in. */
  readonly pixel: number;
  readonly zoom: number;
}

/** A screen's labels: upright, of one size at any zoom, and beside the models rather than over them. */
export const UprightLabels = memo(function UprightLabels(props: UprightLabelsProps): ReactNode {
  const { labels, keepClear, units, sheet, pixel, zoom } = props;
  const placed = useMemo(() => {
    const { focus, table } = sheet;
    const usual = (SHARE_OF_PICTURE * Math.max(focus.maxX - focus.minX, focus.maxY - focus.minY)) / (pixel * zoom);
    const sizeOf = ({ text, size, icons = [], beside }: Label): { width: number; height: number; font: number } => {
      const ratio = size / labelSizes(table).small;
      const least = text === '' && !beside ? LEAST_GRIP : LEAST_FONT * Math.max(1, ratio) ** 0.4;
      // In halves of a pixel, since the browser loads the font again for each size.
      const font = Math.round(2 * Math.max(least, usual * ratio ** 0.8)) / 2;
      const lines = text.split('\n');
      const width = Math.max(...lines.map(widthOf)) + ICON_WIDTH * icons.length + (text ? 0.5 : 0.2);
      return { font, width: width * font, height: (LINE_HEIGHT * lines.length + 0.15) * font };
    };
    const things = labels.length > 0 ? keepClear.map((thing) => recalled(sheet, thing)) : [];
    const modelsOf = (unit: string): Silhouette[] => (units?.get(unit) ?? []).map((model) => recalled(sheet, model));
    const isCramped = usual * zoom < CRAMPED_FONT;
    const shown = isCramped ? labels.map((label) => ({ ...label, text: label.text.split('\n')[0]! })) : labels;
    return layOutUpright(shown, things, { projection: sheet, area: focus, pixel, sizeOf, modelsOf }).map((one) => ({
      ...one,
      size: sizeOf(one.label),
    }));
  }, [labels, keepClear, units, sheet, pixel, zoom]);
  return (
    <g>
      {placed.map(
        ({ label, box, pointsTo }, i) =>
          pointsTo && (
            <path
              key={i}
              d={`M${middleOfBox(box).join(' ')}L${pointsTo.join(' ')}`}
              stroke={TONES[label.tone]}
              strokeWidth={1.25 * pixel}
            />
          ),
      )}
      {placed.map(({ label, box, size }, i) => (
        <Plate key={i} label={label} {...size} transform={`translate(${middleOfBox(box).join(' ')}) scale(${pixel})`} />
      ))}
    </g>
  );
});
