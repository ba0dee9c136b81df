import { boundsContain, tableBounds } from '../../geometry/bounds';
import { centerOf, footprintContains } from '../../geometry/footprint';
import { pieceFrom, terrainOf, type Piece } from '../../geometry/piece';
import { overlapShare } from '../../geometry/region';
import { apart } from '../../geometry/vector';
import type { FoundPiece, Surveyed, SurveyJob } from '../../protocol/survey';
import { SURE, type Detection } from '../../tracking/observation';
import { learnTable } from '../detector/learned-table';
import { Planes } from '../detector/planes';
import type { Detector, Findings } from '../detector/types';
import { wholeCrop } from '../image';
import { Changes } from './changes';
import { recognise } from './collection/recognise';
import { apartFromEarlier, offersAmong, tryCores } from './find-pieces';
import { judgedBySurvey, searchForCandidates } from './judge-models';
import { loadOutliner } from './outliner';
import { pieceUnder } from './put-down';
import { readTable } from './read-table';
import { CELLS_PER_INCH, type Reading } from './reading';
import { Tapper } from './taps';
import { readThresholds } from './thresholds';
import { surveyedBounds } from './viewpoint';

/** The share of a survey's time that the backbone takes. */
const READING_SHARE = 0.85;
/** Shares of a piece's ground that change when it is put down or taken up, and that do when it is only print. */
const CHANGED = { piece: 0.3, gone: 0.45, nothing: 0.08 };

export interface Survey extends Surveyed {
  /** Absent without the weights. */
  readonly reading?: Reading;
  /** The live detector's own findings. */
  readonly live: Findings;
}

interface Seen {
  readonly pieces: readonly FoundPiece[];
  readonly judged: readonly Detection[];
  readonly reading?: Reading;
  readonly tapper?: Tapper;
}

async function byNetworks(job: SurveyJob, live: Findings, onProgress: (share: number) => void): Promise<Seen> {
  const { frame, camera, modelsFolder, weightsFile, mostMs, collection = [] } = job;
  if (!weightsFile) return { pieces: live.terrain.map((piece) => pieceFrom(piece)), judged: live.models };
  const [thresholds, outliner] = [await readThresholds(modelsFolder), await loadOutliner(modelsFolder)];
  const reading = await readTable(wholeCrop(frame), camera, { modelsFolder, weightsFile, mostMs }, (share) =>
    onProgress(share * READING_SHARE),
  );
  const found = offersAmong(await tryCores(reading, outliner), reading, thresholds, live);
  const known = recognise(collection, reading, found);
  const isProp = ({ footprint }: Detection): boolean =>
    known.props.some((at) => footprintContains(footprint, at) && apart(at, centerOf(footprint)) < 0.6);
  return {
    pieces: [...known.pieces, ...found.map((piece) => ({ ...pieceFrom(piece), doubtful: piece.doubtful }))],
    judged: live.models.map((model) =>
      isProp(model) ? { ...model, confidence: 0 } : judgedBySurvey(model, reading, thresholds),
    ),
    reading,
    tapper: new Tapper(reading, outliner, thresholds),
  };
}

/**
 * Finds a table's terrain, and decides which bases are models. After an `earlier` survey, only what has changed since
 * is found afresh, and if nothing has, the answer is undefined.
 */
export async function surveyTable(
  job: SurveyJob,
  detector: Detector,
  earlier?: Surveyed,
  onProgress: (share: number) => void = () => undefined,
): Promise<Survey | undefined> {
  const { camera, learned, bareMat } = job;
  const frame = wholeCrop(job.frame);
  const search = job.weightsFile ? searchForCandidates(camera) : { camera, region: tableBounds(camera.table) };
  const live = await detector.find(frame, { ...search, learned });
  const picture = learnTable(frame, camera);
  const isModel = ({ confidence }: Detection): boolean => confidence >= SURE;
  // An arm comes in from beyond the table. What only looks like skin is more often a roof or a hill.
  const arms = live.hands.filter((hand) => hand.some((corner) => !boundsContain(tableBounds(camera.table), corner)));
  const since =
    earlier &&
    new Changes(earlier.picture, picture, camera).without([...earlier.models, ...live.models.filter(isModel)], arms);
  if (since?.patches().length === 0) return undefined;

  const { judged, reading, tapper, ...seen } = await byNetworks(job, live, onProgress);
  const models = judged.filter(isModel);
  const fitsTable = bareMat?.width === picture.width && bareMat.height === picture.height;
  const laidOut = fitsTable ? new Changes(bareMat, picture, camera).without(models, arms) : undefined;
  const isNew = (piece: FoundPiece): boolean => !since || since.shareUnder(terrainOf(piece)) >= CHANGED.piece;
  const isPrint = (piece: FoundPiece): boolean => (laidOut?.shareUnder(terrainOf(piece)) ?? 1) < CHANGED.nothing;
  const pieces = [
    ...seen.pieces.filter((piece) => isNew(piece) && !isPrint(piece)),
    ...(earlier?.pieces.filter((piece) => !isNew(piece)) ?? []),
  ];
  const changes = laidOut ?? since;
  for (const patch of changes?.patches(pieces.map(terrainOf)) ?? []) {
    const piece = (laidOut || since!.isPutDown(patch)) && (await pieceUnder(patch, camera, tapper));
    if (piece) pieces.push({ ...pieceFrom(piece), doubtful: true });
  }
  const grid = new Planes(surveyedBounds(camera), CELLS_PER_INCH, 0);
  const outlined = pieces.map((piece) => ({ piece, outline: piece.footprint[0]! }));
  const kept = apartFromEarlier(grid, outlined);
  const hasLeft = (piece: Piece): boolean =>
    (since?.shareUnder(terrainOf(piece)) ?? 0) >= CHANGED.gone &&
    !kept.some(({ outline }) => overlapShare(outline, piece.footprint[0]!) >= 0.5);
  return {
    pieces: kept.map(({ piece }) => piece),
    gone: job.accepted?.filter(hasLeft).map(({ id }) => id) ?? [],
    models,
    scenery: judged.filter((model) => !isModel(model)),
    picture,
    reading,
    live,
  };
}
