import { z } from 'zod';
import { centerOf, describeFootprint, outerRadius, type Footprint } from '../../geometry/footprint';
import { millimetresSchema } from '../fields';

/** A base size, without a place. A hull has no standard size: it keeps the outline that the camera found. */
export const baseSchema = z.discriminatedUnion('shape', [
  z.object({ shape: z.literal('round'), diameterMm: millimetresSchema }),
  z.object({ shape: z.enum(['oval', 'rect']), lengthMm: millimetresSchema, widthMm: millimetresSchema }),
  z.object({ shape: z.literal('hull') }),
]);
export type Base = z.infer<typeof baseSchema>;

export const roundBase = (diameterMm: number): Base => ({ shape: 'round', diameterMm });

/** The same model on another base. */
export function onBase(footprint: Footprint, base: Base): Footprint {
  if (base.shape === 'hull') return footprint;
  const center = centerOf(footprint);
  if (base.shape === 'round') return { ...base, center };
  return { ...base, center, angleDeg: 'angleDeg' in footprint ? footprint.angleDeg : 0 };
}

/** How many times larger the larger of the two is. */
export function sizeRatio(a: Footprint, b: Footprint): number {
  const ratio = outerRadius(a) / outerRadius(b);
  return Math.max(ratio, 1 / ratio);
}

/** The camera may be a size or two out, but a weapons team in a rifle squad must keep its own base. */
export const couldBeOn = (footprint: Footprint, base: Base): boolean =>
  sizeRatio(footprint, onBase(footprint, base)) <= 1.65;

export const describeBase = (base: Base): string =>
  base.shape === 'hull' ? 'hull' : describeFootprint(onBase({ shape: 'round', center: [0, 0], diameterMm: 1 }, base));

const SIZE = /^[øØ⌀]?\s*(\d+(?:[.,]\d{1,2})?)\s*(?:mm)?(?:\s*[x×*]\s*(\d+(?:[.,]\d{1,2})?)\s*(?:mm)?)?$/;
const SHAPE = /\b(round|oval|square|rect(?:angle|angular)?)\b/;

/** Reads `32`, `32 mm`, `25 square`, `75x42`, `50x25 rectangle` or `hull`; undefined for anything else. */
export function parseBase(text: string): Base | undefined {
  const words = text
    .toLowerCase()
    .replace(/\bbases?\b/, '')
    .trim();
  if (/^(hull|vehicle|none)$/.test(words)) return { shape: 'hull' };
  const shape = SHAPE.exec(words)?.[1];
  const [, first, second] = SIZE.exec(words.replace(SHAPE, '').trim()) ?? [];
  if (!first) return undefined;
  const sizes = [first, second ?? first].map((size) => Number(size.replace(',', '.')));
  const [lengthMm, widthMm] = [Math.max(...sizes), Math.min(...sizes)];
  const cornered = shape === 'square' || shape?.startsWith('rect') || (!shape && second && lengthMm === widthMm);
  const base = cornered
    ? { shape: 'rect', lengthMm, widthMm }
    : lengthMm === widthMm
      ? roundBase(lengthMm)
      : { shape: 'oval', lengthMm, widthMm };
  return baseSchema.safeParse(base).data;
}
