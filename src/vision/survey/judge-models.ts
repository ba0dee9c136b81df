import { tableBounds } from '../../geometry/bounds';
import { outerRadius } from '../../geometry/footprint';
import type { Camera } from '../../optics/camera';
import { apparentCenter, type Detection } from '../../tracking/observation';
import { patchMean } from '../detector/patches';
import { logitOf, sigmoid, type Planes } from '../detector/planes';
import type { Search } from '../detector/types';
import { cellsInside } from './masks';
import { MAP, mapsOf, type Reading } from './reading';
import type { Thresholds } from './thresholds';

/** A search for all that the survey could yet decide to be a model. */
export const searchForCandidates = (camera: Camera): Search => ({
  camera,
  region: tableBounds(camera.table),
  minConfidence: 0.08,
  thorough: true,
});

function surveyLogit(model: Detection, maps: Planes, camera: Camera): number {
  const { footprint } = model;
  const [x, y] = apparentCenter(camera, model);
  if (footprint.shape !== 'polygon') return maps.between(MAP.model, x, y);
  return patchMean(cellsInside(maps, footprint.points), maps.plane(MAP.model));
}

/** Inches beyond a base's rim. */
const ROUND_BASE = 0.45;

export interface Evidence {
  /** What the live network and the survey each make of a candidate, as logits. */
  readonly detector: number;
  readonly survey: number;
  /**
   * The share of the ground just outside it that is base too, times the live network's doubt. All of it is base round a
   * monster's claw or its rider, but also in the middle of a close-packed unit, where that network is surer.
   */
  readonly surround: number;
}

export function evidenceFor(model: Detection, reading: Reading): Evidence {
  const maps = mapsOf(reading);
  const [[x, y], reach] = [apparentCenter(reading.camera, model), outerRadius(model.footprint) + ROUND_BASE];
  const round = Array.from({ length: 16 }, (_, i) => (i * Math.PI) / 8).map((turn) =>
    sigmoid(maps.between(MAP.model, x + reach * Math.cos(turn), y + reach * Math.sin(turn))),
  );
  return {
    detector: logitOf(Math.min(model.confidence, 0.999)),
    survey: surveyLogit(model, maps, reading.camera),
    surround: ((1 - model.confidence) * round.reduce((sum, odds) => sum + odds)) / round.length,
  };
}

export const logitFrom = ({ detector, survey, surround }: Evidence, weights: Thresholds['bases']): number =>
  weights.detector * detector + weights.survey * survey + weights.surround * surround + weights.bias;

/** The small live network takes trees and rubble for miniatures. The survey knows scenery, but not where a rim is. */
export const judgedBySurvey = (model: Detection, reading: Reading, { bases }: Thresholds): Detection => ({
  ...model,
  confidence: sigmoid(logitFrom(evidenceFor(model, reading), bases)),
});
