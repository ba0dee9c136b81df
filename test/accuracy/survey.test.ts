import { describe, expect, it } from 'vitest';
import { shareOf } from '../../scripts/refit/fit';
import { markFloors, markWalls } from '../../scripts/refit/mark-storeys';
import { agreementOf, markPieces } from '../../scripts/refit/marking';
import { terrainOf } from '../../src/geometry/piece';
import { polygonCentroid, polygonContains } from '../../src/geometry/polygon';
import { shippedPath } from '../../src/storage/disk/locations';
import { Weights } from '../../src/storage/survey/weights';
import { loadDetector } from '../../src/vision/detector/load';
import { TableColours } from '../../src/vision/survey/collection/colours';
import { shortlist } from '../../src/vision/survey/collection/shortlist';
import { loadOutliner } from '../../src/vision/survey/outliner';
import { surveyTable } from '../../src/vision/survey/survey';
import { Tapper } from '../../src/vision/survey/taps';
import { readThresholds } from '../../src/vision/survey/thresholds';
import { realWeightsFolder } from '../support/weights';
import { markRecognition, memoriesOf, readClub, strangers } from './nights';

const modelsFolder = shippedPath('models');
const detector = await loadDetector({ modelsFolder });
const weightsFile = await new Weights(realWeightsFolder()).find();
const { bare, camera, nights } = await readClub(shippedPath('test', 'fixtures', 'club'));
const survey = (frame, more = {}, earlier = undefined) =>
  surveyTable({ frame, camera, modelsFolder, ...more }, detector, earlier);

function countsOf({ pieces }, night) {
  // A false base that was put on the mat is scenery too, so offering it is no mistake.
  const isProp = ({ outline }) => night.props.some(({ at }) => polygonContains(outline, at));
  const offered = pieces.map(terrainOf).filter((piece) => !isProp(piece));
  const { found, real } = markPieces({ terrain: night.pieces }, offered);
  return { found: found.filter(([, piece]) => piece).length, invented: real.filter((isReal) => !isReal).length };
}

describe('with no weights, a fixed camera', async () => {
  const before = (await survey(bare))!;

  it('finds the 12 pieces that were put on the bare mat, whether or not it watched', async () => {
    for (const counts of [
      countsOf(await survey(nights[0].frame, { bareMat: before.picture }), nights[0]),
      countsOf(await survey(nights[0].frame, {}, before), nights[0]),
    ]) {
      expect(counts.found).toBeGreaterThanOrEqual(11);
      expect(counts.invented).toBeLessThanOrEqual(1);
    }
  });

  it('takes dimmer, yellower light for no change', async () => {
    const data = bare.data.map((value, i) => value * [0.8, 0.7, 0.55, 1][i % 4]);
    expect((await survey({ ...bare, data }, {}, before))?.pieces).toBeUndefined();
  });

  it('offers nothing where pieces were taken up, and says that they are gone', async () => {
    const laidOut = (await survey(nights[0].frame, { bareMat: before.picture }))!;
    const accepted = laidOut.pieces.map((piece, i) => ({ ...piece, id: `terrain-${i}` }));
    const cleared = (await survey(bare, { accepted }, laidOut))!;
    expect(cleared.pieces.length).toBeLessThanOrEqual(1);
    expect(cleared.gone.length).toBeGreaterThanOrEqual(accepted.length - 1);
  });
});

// `tablesight models` fetches the weights. Each limit is a little short of what is measured.
describe('the survey', async () => {
  if (!weightsFile) return void it.skip('needs its weights');
  const first = (await survey(nights[0].frame, { weightsFile }))!;

  it('finds the terrain with no help', () => {
    const { found, invented } = countsOf(first, nights[0]);
    expect(found).toBeGreaterThanOrEqual(11);
    expect(invented).toBeLessThanOrEqual(2);
  });

  it('proposes the walls and floors of its ruins, and is sure of no piece', () => {
    const [ruins, offered] = [nights[0].pieces.filter(({ walls }) => walls), first.pieces.map(terrainOf)];
    const { stopped, clear } = markWalls(ruins, offered);
    expect(shareOf(stopped)).toBeGreaterThan(0.85);
    expect(shareOf(clear)).toBeGreaterThan(0.7);
    expect(shareOf(markFloors(ruins, offered))).toBeGreaterThanOrEqual(0.5);
    expect(first.pieces.filter(({ unchecked, uncertainty }) => !unchecked || !(uncertainty > 0))).toEqual([]);
  });

  it('outlines the piece under a tap', async () => {
    const tapper = new Tapper(first.reading, await loadOutliner(modelsFolder), await readThresholds(modelsFolder));
    const overlaps = [];
    for (const { outline } of nights[0].pieces) {
      overlaps.push(agreementOf(outline, (await tapper.outline(polygonCentroid(outline)))!.outline));
    }
    expect(overlaps.filter((overlap) => overlap >= 0.6).length).toBeGreaterThanOrEqual(11);
    expect(await tapper.outline([-20, 5])).toBeUndefined();
  });

  const second = (await survey(nights[1].frame, { weightsFile }))!;

  it('knows corrected pieces and false bases on another night, turned and in other light', async () => {
    const collection = memoriesOf(nights[0], first.reading);
    const marks = markRecognition(collection, nights[1], second);
    expect(marks).toMatchObject({ mistaken: [], modelsLost: 0 });
    expect(marks.known - marks.missed.length).toBeGreaterThanOrEqual(8);
    expect(marks.wellPlaced).toBeGreaterThanOrEqual(7);
    expect(marks.propsKnown).toBeGreaterThanOrEqual(1);
  });

  it('picks out those that are on the table from among hundreds', () => {
    const own = memoriesOf(nights[0], first.reading);
    const collection = [...strangers(nights[0], first.reading, 300), ...own];
    const [{ reading, pieces }, names] = [second, nights[1].pieces.map(({ name }) => name)];
    const chosen = shortlist(collection, reading, new TableColours(reading), pieces.map(terrainOf), 64);
    expect(chosen).toHaveLength(64);
    expect(own.filter((memory) => names.includes(memory.id) && !chosen.includes(memory)).length).toBeLessThanOrEqual(1);
  });
});
