import { plainText } from '../../game/words/plain-text';
import { plural } from '../../game/words/wording';
import { centerOf, describeFootprint } from '../../geometry/footprint';
import { polygonCentroid } from '../../geometry/polygon';
import type { Terrain } from '../../geometry/terrain';
import type { Detection } from '../../tracking/observation';

/** One line of JSON, with numbers cut to a ten-thousandth. */
export function printJson(value: unknown): void {
  const round = (_key: string, field: unknown): unknown => (typeof field === 'number' ? +field.toFixed(4) : field);
  console.log(JSON.stringify(value, round));
}

/** Rows of text in aligned columns; the first row is the heading. */
export function printTable(given: readonly (readonly string[])[]): void {
  const rows = given.map((row) => row.map(plainText));
  const widths = rows[0]!.map((_, column) => Math.max(...rows.map((row) => row[column]?.length ?? 0)));
  const line = (row: readonly string[]): string => row.map((cell, column) => cell.padEnd(widths[column]!)).join('  ');
  for (const row of rows) console.log(line(row).trimEnd());
}

export interface TableReport {
  readonly models: readonly (Detection & { readonly id: string; readonly state?: string })[];
  readonly terrain: readonly (Terrain & { readonly doubtful?: boolean })[];
}

export function describeStoreys({ walls = [], floors = [] }: Terrain): string {
  const parts = [
    walls.length > 0 && `${plural(walls.length, 'wall')} up to ${Math.max(...walls.map(({ height }) => height))}`,
    floors.length > 0 && `${plural(floors.length, 'floor')} at ${floors.map(({ height }) => height).join(', ')}`,
  ];
  return parts.filter(Boolean).join('; ');
}

export function printReport({ models, terrain }: TableReport): void {
  const inches = (...values: number[]): string[] => values.map((value) => value.toFixed(2));
  console.log(`${models.length} models and ${terrain.length} pieces of terrain; lengths in inches`);
  if (models.length > 0) {
    printTable([
      ['model', 'base', 'x', 'y', 'elevation', '±', 'confidence', models[0]!.state ? 'state' : ''],
      ...models.map(({ id, footprint, elevation, uncertainty, confidence, state = '' }) => [
        id,
        describeFootprint(footprint),
        ...inches(...centerOf(footprint), elevation, uncertainty),
        `${Math.round(confidence * 100)}%`,
        state,
      ]),
    ]);
  }
  if (terrain.length > 0) {
    console.log();
    printTable([
      ['terrain', 'x', 'y', 'height', '±', 'walls and floors', ''],
      ...terrain.map((piece) => [
        piece.kind,
        ...inches(...polygonCentroid(piece.outline), piece.height, piece.uncertainty ?? 0),
        describeStoreys(piece),
        piece.doubtful ? 'doubtful' : '',
      ]),
    ]);
  }
}
