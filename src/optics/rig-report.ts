import type { Point } from '../geometry/spaces';
import { partsOf, type TablePart } from '../geometry/table-parts';
import { mountingAdvice, type Remark } from './advice';
import { pixelsPerInch, type Camera } from './camera';

/** What one picture shows of one ninth of the table. */
export interface PartReading {
  /** A Gaussian's σ in camera pixels; absent where there is no edge to judge by. */
  readonly blur?: number;
  /** Its median grey level, the level of its highlights, and the share of it that is burnt out. Absent out of view. */
  readonly light?: { readonly level: number; readonly peak: number; readonly clipped: number };
}

export type Grade = 'good' | 'warn' | 'bad';

export interface PartReport extends TablePart, PartReading {
  readonly pixelsPerInch: number;
  /** Inches, roughly, between round bases on the table's surface. Absent where nothing can be measured. */
  readonly error?: number;
  readonly grades: Readonly<Record<'sharpness' | 'light' | 'detail' | 'error', Grade>>;
}

/** The detector starts to lose bases once the blur's σ is past both of these. */
const MOST_BLUR = { pixels: 1.6, inches: 0.06 };
/** Of that limit, the share from which a picture is called soft. */
const SOFT = 0.75;
/** Grey levels of highlights, which even a black mat has where things stand on it. */
export const DARKEST_PEAK = 26;
const DIM_PEAK = 70;
const CLIPPED = { warn: 0.15, bad: 0.6 };
const PIXELS_AN_INCH = { warn: 18, bad: 13 };
const ERROR = { warn: 0.15, bad: 0.3 };
const FRAME_RATE = { warn: 14, bad: 4 };
/** On rendered tables, ranges are right to about two pixels, and to 1.4 times that at the limit of blur. */
const ERROR_PIXELS = 2;
/** However fine the picture, the detector looks at 20 pixels an inch. */
const LEAST_ERROR = 0.1;

const middleOf = ({ bounds: { minX, minY, maxX, maxY } }: TablePart): Point => [(minX + maxX) / 2, (minY + maxY) / 2];

export function blurLimit(camera: Camera, at: Point = [camera.table.width / 2, camera.table.depth / 2]): number {
  return Math.max(MOST_BLUR.pixels, MOST_BLUR.inches * pixelsPerInch(camera, at));
}

const gradeOf = (isBad: boolean, isDoubtful: boolean): Grade => (isBad ? 'bad' : isDoubtful ? 'warn' : 'good');

/** `fitError` is what the calibration adds, in inches. */
export function reportParts(camera: Camera, readings: readonly PartReading[], fitError: number): PartReport[] {
  return partsOf(camera.table).map((part, i) => {
    const { blur, light } = readings[i]!;
    const [perInch, limit] = [pixelsPerInch(camera, middleOf(part)), blurLimit(camera, middleOf(part))];
    const sharpness = gradeOf((blur ?? 0) > limit, (blur ?? 0) > SOFT * limit);
    const lighting = light
      ? gradeOf(
          light.peak < DARKEST_PEAK || light.clipped > CLIPPED.bad,
          light.peak < DIM_PEAK || light.clipped > CLIPPED.warn,
        )
      : 'bad';
    const pictureError = Math.max(LEAST_ERROR, ERROR_PIXELS / perInch) * Math.hypot(1, (blur ?? 0) / limit);
    const error = lighting === 'bad' || sharpness === 'bad' ? undefined : Math.hypot(pictureError, fitError);
    const grades = {
      sharpness,
      light: lighting,
      detail: gradeOf(perInch < PIXELS_AN_INCH.bad, perInch < PIXELS_AN_INCH.warn),
      error: gradeOf((error ?? Infinity) > ERROR.bad, (error ?? Infinity) > ERROR.warn),
    };
    return { ...part, blur, light, pixelsPerInch: perInch, error, grades };
  });
}

export const gradeFrameRate = (rate: number): Grade => gradeOf(rate < FRAME_RATE.bad, rate < FRAME_RATE.warn);

function where(parts: readonly PartReport[]): string {
  if (parts.length > 6) return 'The picture is';
  const names = new Intl.ListFormat('en').format(parts.map(({ name }) => name));
  return `The ${names} of the table ${parts.length > 1 ? 'are' : 'is'}`;
}

/** What to change, the gravest first. Empty when all is well. `frameRate` is absent for a photo. */
export function thingsToChange(camera: Camera, parts: readonly PartReport[], frameRate?: number): string[] {
  const about = (faulty: readonly PartReport[], fault: string): string[] =>
    faulty.length > 0 ? [`${where(faulty)} ${fault}`] : [];
  const dim = parts.filter(({ light }) => light && light.peak < DIM_PEAK);
  const burnt = parts.filter(({ light }) => light && light.clipped > CLIPPED.warn);
  const soft = parts.filter(({ grades }) => grades.sharpness !== 'good');
  const sharpen =
    soft.length > 3
      ? 'Wipe the lens, then refocus the camera and lock its focus.'
      : 'Wipe the lens. A soft print can look the same, so stand a model there to be sure.';
  const isFault = ({ good, text }: Remark): boolean => !good && !text.startsWith('Expect');
  const isSlow = frameRate !== undefined && gradeFrameRate(frameRate) !== 'good';
  return [
    ...about(dim, 'dim. Add a lamp, or raise the camera’s exposure.'),
    ...about(burnt, 'burnt out. Shade it from the sun or lamp, or lower the camera’s exposure.'),
    ...about(soft, `soft. ${sharpen}`),
    ...mountingAdvice(camera)
      .filter(isFault)
      .map(({ text }) => text),
    ...(isSlow
      ? [
          `The camera gives only ${Math.round(frameRate)} frames a second, so ranges come late. Add light, choose a smaller mode under Set-up, or plug it straight into a USB 3 port.`,
        ]
      : []),
  ];
}
