import type { Polygon } from '../geometry/polygon';
import type { Point } from '../geometry/spaces';
import { apart, lerp } from '../geometry/vector';

/** From the Okabe-Ito palette, which stays distinct under the common kinds of colour blindness. */
export const TONES = {
  white: '#ffffff',
  grey: '#aab2bd',
  sky: '#56b4e9',
  blue: '#3d8fe0',
  green: '#1fd1a0',
  yellow: '#f0e442',
  orange: '#f5a623',
  vermilion: '#ff6a3d',
  pink: '#e48fbe',
} as const;
export type Tone = keyof typeof TONES;

interface Styled {
  readonly tone: Tone;
  /** Leave out to show on every display. Light that falls on bases would confuse the camera. */
  readonly only?: 'screen' | 'projector';
}

export interface Line extends Styled {
  readonly kind: 'line';
  readonly points: Polygon;
  readonly closed?: boolean;
  /** Of a closed line that only screens show. They wind against it. */
  readonly holes?: readonly Polygon[];
  /** Inches. */
  readonly width: number;
  readonly dashed?: boolean;
  /** Opacity of the inside, 0 to 1. */
  readonly fill?: number;
  /** Inches above the table. */
  readonly elevation?: number;
}

export interface Label extends Styled {
  readonly kind: 'label';
  /** The middle of the text. */
  readonly at: Point;
  /** May hold line breaks. */
  readonly text: string;
  /** Height of the text, in inches. */
  readonly size: number;
  /** What the label is about, such as a model's id. */
  readonly subject?: string;
}

/** Something to draw on the table, in inches, for any display. */
export type Shape = Line | Label;

/** They are finer than any display, and keep what goes to every screen small. */
export const toHundredths = ([x, y]: Point): Point => [Math.round(100 * x) / 100, Math.round(100 * y) / 100];

export const LINE_HEIGHT = 1.15;

/** The plate behind a label, in inches. */
export function labelBox({ text, size }: Pick<Label, 'text' | 'size'>): { width: number; height: number } {
  const lengths = text.split('\n').map((line) => [...line].length);
  return { width: size * (0.62 * Math.max(...lengths) + 0.4), height: size * LINE_HEIGHT * lengths.length };
}

const LONGEST_SEGMENT = 2;

/** A line's points, closed if it is, and close enough together to follow the curve of a lens. */
export function subdivided({ points, closed }: Pick<Line, 'points' | 'closed'>): Point[] {
  const path = closed && points[0] ? [...points, points[0]] : points;
  const close: Point[] = path.slice(0, 1);
  for (let i = 1; i < path.length; i++) {
    const parts = Math.ceil(apart(path[i - 1]!, path[i]!) / LONGEST_SEGMENT);
    for (let part = 1; part < parts; part++) close.push(lerp(path[i - 1]!, path[i]!, part / parts));
    close.push(path[i]!);
  }
  return close;
}
