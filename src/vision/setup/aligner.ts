import type { Camera } from '../../optics/camera';
import { GrayDecoder, patternsFor, type Pattern } from '../../optics/gray-code';
import type { AlignmentEvent } from '../../protocol/vision';
import { greyOf } from '../image';
import { wholeFrame, type Frame } from '../frame';
import { AlignmentError, fitProjectorToTable, NOT_IN_VIEW, TOO_BRIGHT } from './projector-fit';

const BITS = { columns: 7, rows: 6 };
/** Eight stripes come first: some of them fall in view wherever the projector points, and no blur hides them. */
const OPENING_BIT = 3;
const PATTERNS = patternsFor(BITS).sort((a, b) => Number(isOpening(b)) - Number(isOpening(a)));

function isOpening({ axis, bit }: Pattern): boolean {
  return axis === 'columns' && bit === OPENING_BIT;
}

/** Grey levels by which a thumbnail pixel counts as having changed. */
const CHANGE = 4;
/** The share of the picture that must change for the first stripes to count as seen. */
const LEAST_SEEN = 0.003;
const STEADY_MS = 60;
/** The wait for the opening stripes, whose delay is not known yet. */
const OPENING_WAIT_MS = 2500;
/** A picture that never comes to rest, under flickering lamps for one, is taken after this long. */
const RESTLESS_MS = 700;
const SATURATED = 245;

/** How many pixels became brighter, and how many darker. */
function compare(now: Uint8Array, before: Uint8Array): [number, number] {
  let [brighter, darker] = [0, 0];
  for (let pixel = 0; pixel < now.length; pixel++) {
    const difference = now[pixel]! - before[pixel]!;
    if (difference >= CHANGE) brighter++;
    else if (difference <= -CHANGE) darker++;
  }
  return [brighter, darker];
}

/**
 * Aligns the projector: asks for one pattern at a time, and photographs each once the camera really shows it.
 * A new pattern makes some pixels brighter and others darker, which tells it from the drift of auto-exposure.
 */
export class Aligner {
  finished = false;
  private readonly decoder: GrayDecoder;
  private index = -1;
  private wait = { askedMs: 0, seenMs: Infinity, movedMs: 0 };
  /** Thumbnails: the last pattern as photographed, and the last frame. */
  private photographed: Uint8Array = new Uint8Array();
  private previous: Uint8Array = new Uint8Array();
  private shown?: Uint8Array;
  /** Measured on the opening stripes: the camera's delay, and how many pixels a change of pattern affects. */
  private delayMs?: number;
  private usualChange = 0;

  constructor(
    private readonly camera: Camera,
    private readonly emit: (event: AlignmentEvent) => void,
  ) {
    this.decoder = new GrayDecoder(camera.image);
  }

  async look(frame: Frame): Promise<void> {
    try {
      if (this.index < 0) this.askForNext(frame);
      else if (this.isReady(frame)) await this.photograph(frame);
      this.previous = frame.thumbnail.data;
    } catch (error) {
      if (!(error instanceof AlignmentError)) throw error;
      this.finished = true;
      this.emit({ state: 'failed', message: error.message });
    }
  }

  private askForNext({ timeMs, thumbnail }: Frame): void {
    this.index++;
    this.photographed = thumbnail.data;
    this.wait = { askedMs: timeMs, seenMs: Infinity, movedMs: timeMs };
    this.emit({ state: 'running', pattern: PATTERNS[this.index]!, progress: this.index / PATTERNS.length });
  }

  private isReady({ timeMs, thumbnail: { data } }: Frame): boolean {
    const { wait } = this;
    const [brighter, darker] = compare(data, this.photographed);
    const [risen, fallen] = compare(data, this.previous);
    // What differs from one frame to the next of a steady picture is noise.
    const [change, flutter] =
      this.index === 0 ? [brighter, risen] : [Math.min(brighter, darker), Math.min(risen, fallen)];
    const enough = Math.max(LEAST_SEEN * data.length, this.usualChange / 5);
    if (change > enough) wait.seenMs = Math.min(wait.seenMs, timeMs);
    if (flutter > Math.max(enough, change) / 4) wait.movedMs = timeMs;

    if (wait.seenMs <= timeMs) {
      if (timeMs - wait.movedMs < STEADY_MS && timeMs - wait.seenMs < RESTLESS_MS) return false;
      if (this.index === 1) [this.delayMs, this.usualChange] = [timeMs - wait.askedMs, change];
      return true;
    }
    // Coarse stripes may change only one way in view, and blurred ones not at all; then the measured delay serves.
    if (timeMs - wait.askedMs < (this.delayMs === undefined ? OPENING_WAIT_MS : 1.5 * this.delayMs + 200)) return false;
    if (this.index !== 1) return true;
    const washedOut = data.filter((level) => level >= SATURATED).length > data.length / 4;
    throw new AlignmentError(washedOut ? TOO_BRIGHT : NOT_IN_VIEW);
  }

  private async photograph(frame: Frame): Promise<void> {
    const pattern = PATTERNS[this.index]!;
    const isLast = this.index === PATTERNS.length - 1;
    // The frame is held, so the next pattern can already be on its way.
    if (!isLast) this.askForNext(frame);
    const grey = greyOf(await wholeFrame(frame));
    if (pattern.inverse) this.decoder.add(pattern, this.shown!, grey);
    this.shown = grey;
    if (!isLast) return;
    const alignment = await fitProjectorToTable(this.decoder, this.camera);
    this.finished = true;
    this.emit({ state: 'aligned', ...alignment });
  }
}
