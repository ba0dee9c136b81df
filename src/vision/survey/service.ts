import type { Footprint } from '../../geometry/footprint';
import type { Piece } from '../../geometry/piece';
import type { Point } from '../../geometry/spaces';
import type { Terrain } from '../../geometry/terrain';
import type { Change, Memory, Surveyed, SurveyJob } from '../../protocol/survey';
import { loadDetector } from '../detector/load';
import type { DetectorOptions } from '../detector/types';
import { memorise } from './collection/memorise';
import { loadOutliner } from './outliner';
import type { Reading } from './reading';
import { surveyTable } from './survey';
import { Tapper } from './taps';
import { readThresholds } from './thresholds';

/** What the engine can ask of a survey process. One process surveys and ends; another holds its reading for taps. */
export interface SurveyService {
  survey(
    job: SurveyJob,
    live: DetectorOptions,
    earlier?: Surveyed,
  ): Promise<(Surveyed & { reading?: Reading }) | undefined>;
  hold(reading: Reading, modelsFolder: string): Promise<void>;
  /** The piece under a tap; or, given a piece, what the tap leaves of it. Empty if the tap does nothing. */
  tap(at: Point, change?: Change): Promise<Terrain[]>;
  memorise(id: string, thing: Piece | Footprint): Memory | undefined;
}

export interface SurveyListener {
  progress(share: number): void;
}

export function surveyService(engine: SurveyListener): SurveyService {
  let held: { reading: Reading; tapper: Tapper };
  return {
    async survey(job, live, earlier) {
      const survey = await surveyTable(job, await loadDetector(live), earlier, engine.progress);
      if (!survey) return undefined;
      const { pieces, gone, models, scenery, picture, reading } = survey;
      return { pieces, gone, models, scenery, picture, reading };
    },
    async hold(reading, modelsFolder) {
      const tapper = new Tapper(reading, await loadOutliner(modelsFolder), await readThresholds(modelsFolder));
      held = { reading, tapper };
    },
    async tap(at, change) {
      const { tapper } = held;
      if (change?.how === 'split') return tapper.split(change.piece, at);
      const piece = await (!change
        ? tapper.outline(at)
        : change.how === 'add'
          ? tapper.add(change.piece, at, change.others)
          : tapper.takeAway(change.piece, at));
      return piece ? [piece] : [];
    },
    memorise: (id, thing) => memorise(id, thing, held.reading),
  };
}
