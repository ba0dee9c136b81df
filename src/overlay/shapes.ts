import type { Icon } from '../game/words/icons';
import type { Footprint } from '../geometry/footprint';
import type { Polygon } from '../geometry/polygon';
import type { Point } from '../geometry/spaces';
import { apart, lerp } from '../geometry/vector';
import { ICON } from './icons';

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

export type Edge = 'bottom' | 'top' | 'left' | 'right';

export interface Label extends Styled {
  readonly kind: 'label';
  /** The middle of the text, or of what it is `beside`. */
  readonly at: Point;
  /** With this it floats: each display finds room for it near that thing. */
  readonly beside?: Footprint;
  /** It is about this whole unit, so on a crowded screen it may stand by any of its models. */
  readonly unit?: string;
  /** They follow the text. */
  readonly icons?: readonly Icon[];
  /** The edge of the table that it is read from, where it lies flat. Without one, the bottom. */
  readonly facing?: Edge;
  /** May hold line breaks. */
  readonly text: string;
  /** Height of the text, in inches, where it lies flat. Screens go by how it compares with the others. */
  readonly size: number;
  /** What the label is about, such as a model's id. */
  readonly subject?: string;
}

/** Something to draw on the table, in inches, for any display. */
export type Shape = Line | Label;

/** They are finer than any display, and keep what goes to every screen small. */
export const toHundredths = ([x, y]: Point): Point => [Math.round(100 * x) / 100, Math.round(100 * y) / 100];

export const LINE_HEIGHT = 1.15;

/** The room that an icon takes, in heights of the text. */
export const ICON_WIDTH = 1.15;

/** The ground that a label's plate covers, in inches along x and y. */
export function labelBox(label: Pick<Label, 'text' | 'size' | 'icons' | 'facing'>): { width: number; height: number } {
  const { text, size, icons = [], facing } = label;
  const lengths = text.split('\n').map((line) => [...line].length);
  const along = size * (0.62 * Math.max(...lengths) + ICON_WIDTH * icons.length + (text ? 0.4 : 0.2));
  const across = size * LINE_HEIGHT * lengths.length;
  return facing === 'left' || facing === 'right' ? { width: across, height: along } : { width: along, height: across };
}

/** On a plate of this width round the origin: the SVG transform of each icon's path, and how far the text gives way. */
export function iconsOnPlate(
  { icons = [] }: Pick<Label, 'icons'>,
  font: number,
  width: number,
): { icons: { icon: Icon; transform: string }[]; textShift: number } {
  const leftOf = (i: number): number => width / 2 - font * (ICON_WIDTH * (icons.length - i) + 0.025);
  return {
    icons: icons.map((icon, i) => ({
      icon,
      transform: `translate(${leftOf(i)} ${-font / 2}) scale(${font / ICON.side})`,
    })),
    textShift: (-font * ICON_WIDTH * icons.length) / 2,
  };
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
