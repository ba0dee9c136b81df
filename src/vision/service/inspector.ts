import { calibrate } from '../../optics/calibrate';
import { findTable } from '../../optics/find-table';
import { rescaleSetup, SetupError } from '../../optics/setup';
import type { Inspected, Inspection } from '../../protocol/vision';
import { learnTable } from '../detector/learned-table';
import type { Detector } from '../detector/types';
import type { Picture } from '../image';
import { wholeFrame, type Frame } from '../frame';
import { relocate } from '../live/relocate';
import type { Watcher } from '../live/watcher';
import { findCornerMarkers } from '../setup/corner-markers';
import { LensMeasurement } from '../setup/lens-board';
import { readParts } from '../setup/part-readings';
import { checkScale } from '../setup/scale-check';

export const NOT_LIVE = 'The camera must be calibrated and see the table first.';

async function recognise(picture: Picture, { rigs }: Extract<Inspection, { tool: 'recognise' }>): Promise<number> {
  const size = { width: picture.width, height: picture.height };
  for (const [index, rig] of rigs.entries()) {
    try {
      const setup = rescaleSetup(rig.setup, size);
      if (await relocate(picture, rig.features, setup, calibrate(setup, size).camera)) return index;
    } catch (error) {
      if (!(error instanceof SetupError)) throw error;
    }
  }
  return -1;
}

/** Answers the engine's questions about single frames. */
export class Inspector {
  private lens = new LensMeasurement();

  constructor(
    private readonly detector: Detector,
    private readonly watcher: Watcher,
  ) {}

  async answer(question: Inspection, frame: Frame): Promise<Inspected[keyof Inspected]> {
    const { camera, liveCamera } = this.watcher;
    if (question.tool === 'parts') {
      if (!camera) throw new Error(NOT_LIVE);
      return readParts(frame, camera, (grid) => this.watcher.ownLight(grid));
    }
    const picture = await wholeFrame(frame);
    switch (question.tool) {
      case 'markers':
        return findCornerMarkers(picture);
      case 'outline':
        return findTable(picture);
      case 'scale':
        return checkScale(picture, rescaleSetup(question.setup, frame.size), this.detector);
      case 'recognise':
        return recognise(picture, question);
      case 'first-lens-view':
        this.lens = new LensMeasurement();
        return this.lens.add(picture);
      case 'lens-view':
        return this.lens.add(picture);
      case 'snapshot':
      case 'frame':
        if (!liveCamera) throw new Error(NOT_LIVE);
        return question.tool === 'frame' ? { frame: picture, camera: liveCamera } : learnTable(picture, liveCamera);
    }
  }
}
