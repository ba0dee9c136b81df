import type { TableSize } from '../geometry/spaces';
import { ICON, ICON_PATHS } from './icons';
import { markup, type Markup } from './markup';
import { iconsOnPlate, labelBox, LINE_HEIGHT, TONES, type Label, type Line, type Shape } from './shapes';

/** The map's units are hundredths of an inch, so that whole numbers will do. */
const units = (inches: number): number => Math.round(100 * inches);

const pathOf = ({ points, closed }: Line): string =>
  `M${points.map((point) => point.map(units).join(' ')).join('L')}${closed ? 'Z' : ''}`;

function linesSvg(lines: readonly Line[]): Markup[] {
  const alike = new Map<string, Line[]>();
  for (const line of lines) {
    const key = [line.tone, line.width, line.dashed, line.fill].join();
    alike.set(key, [...(alike.get(key) ?? []), line]);
  }
  return [...alike.values()].map((group) => {
    const { tone, width, dashed, fill = 0 } = group[0]!;
    const dashes = dashed && markup` stroke-dasharray="25 18"`;
    const stroke = markup`stroke="${TONES[tone]}" stroke-width="${units(Math.max(width, 0.05))}"${dashes}`;
    return markup`<path d="${group.map(pathOf)}" ${stroke} fill="${TONES[tone]}" fill-opacity="${fill}"/>`;
  });
}

function labelSvg(label: Label): Markup {
  const { at, text, size, tone } = label;
  const box = labelBox(label);
  const [width, height, font] = [units(box.width), units(box.height), units(size)];
  const { icons, textShift } = iconsOnPlate(label, font, width);
  const rows = text
    .split('\n')
    .map(
      (row, i) =>
        markup`<text x="${Math.round(textShift)}" y="${Math.round((0.925 + LINE_HEIGHT * i) * font - height / 2)}">${row}</text>`,
    );
  const drawn = icons.map(
    ({ icon, transform }) =>
      markup`<path d="${ICON_PATHS[icon]}" transform="${transform}" fill="none" stroke="#fff" stroke-width="${ICON.stroke}" stroke-linecap="round"/>`,
  );
  const plate = markup`<rect x="${-width / 2}" y="${-height / 2}" width="${width}" height="${height}" rx="${units(size / 5)}" fill="#000" fill-opacity="0.8"/>`;
  return markup`<g transform="translate(${at.map(units).join(' ')})" fill="${TONES[tone]}" font-size="${font}">${plate}${rows}${drawn}</g>`;
}

/** Shapes, with their labels laid out, as a picture of the table from above, which needs no script or style sheet. */
export function svgMap(table: TableSize, shapes: readonly Shape[], title: string): Markup {
  const [width, depth] = [units(table.width), units(table.depth)];
  return markup`<svg viewBox="0 0 ${width} ${depth}" role="img" aria-label="${title}" text-anchor="middle" font-weight="600">
<rect width="${width}" height="${depth}" fill="#1c232b"/>
${linesSvg(shapes.filter((shape) => shape.kind === 'line'))}
${shapes.filter((shape) => shape.kind === 'label').map(labelSvg)}
</svg>`;
}
