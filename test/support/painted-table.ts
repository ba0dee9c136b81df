import { centerOf, footprintContains, moveFootprint, outerRadius } from '../../src/geometry/footprint';
import { polygonContains } from '../../src/geometry/polygon';
import { apart, lerp, shareAlongSegment } from '../../src/geometry/vector';
import { calibrate } from '../../src/optics/calibrate';
import { apparentPlace, cameraToTable, pixelsPerInch, tableToCamera, truePlace } from '../../src/optics/camera';
import { NO_HINTS } from '../../src/tracking/tracked-model';
import { stillFrames } from '../../src/vision/frame';
import { pinhole } from './pinhole';
import { seededRandom } from './random';
import { watchTable } from './watch';

const TABLE = { width: 30, depth: 20 };
const IMAGE = { width: 640, height: 426 };
const { setup } = pinhole({ table: TABLE, position: [15, 16, 36], fill: 0.78, image: IMAGE });
const { camera } = calibrate(setup, IMAGE);
const PLACES = Array.from({ length: IMAGE.width * IMAGE.height }, (_, pixel) =>
  cameraToTable(camera, [pixel % IMAGE.width, Math.floor(pixel / IMAGE.width)]),
);

export const COLOURS = {
  red: [190, 40, 35],
  blue: [40, 70, 190],
  gold: [215, 170, 40],
  white: [235, 235, 230],
  black: [28, 28, 30],
};
const SLEEVE = [60, 40, 90];
const STONE = [150, 148, 145];

/** Grass, mottled at two scales. */
const MAT = (() => {
  const random = seededRandom(7);
  const levels = Array.from({ length: 4096 }, () => random.between(-1, 1));
  const mottle = (x, y) => levels[(Math.floor(x + 99) * 61 + Math.floor(y + 99) * 389) % 4096];
  const data = new Uint8ClampedArray(4 * PLACES.length).fill(255);
  for (const [pixel, [x, y]] of PLACES.entries()) {
    const level = 1 + 0.1 * mottle(1.3 * x + y / 3, 1.3 * y) + 0.12 * mottle(6 * x, 6 * y + x);
    data.set([105 * level, 135 * level, 80 * level], 4 * pixel);
  }
  return data;
})();

const round = (center, diameterMm) => ({ shape: 'round', center, diameterMm });

/** Things are stacks of flat shapes, each at a height. */
export const counter = (center, colour, diameterMm = 32) => {
  const footprint = round(center, diameterMm);
  const layers = [
    { footprint, colour, height: 0 },
    { footprint: round(center, diameterMm / 3), colour: colour.map((level) => level * 0.7), height: 0 },
  ];
  return { footprint, layers };
};
export const figure = (center, colour, { diameterMm = 32, base = COLOURS.black as number[] | null } = {}) => {
  const footprint = round(center, diameterMm);
  const body = [0.1, 0.4, 0.7, 1].map((height) => ({
    footprint: round(center, diameterMm * (0.8 - height / 3)),
    colour: colour.map((level) => level * (0.6 + 0.4 * height)),
    height,
  }));
  return { footprint, layers: [...(base ? [{ footprint, colour: base, height: 0 }] : []), ...body] };
};
export const plate = (footprint, colour) => ({ footprint, layers: [{ footprint, colour, height: 0 }] });
export const die = (center, colour) =>
  plate({ shape: 'rect', center, lengthMm: 16, widthMm: 16, angleDeg: 20 }, colour);

/** `roofs` are terrain, of which only the top is painted; `hand` is where an arm from the near edge ends. */
export function paint(things, { roofs = [], hand = undefined, light = () => 1 } = {}) {
  const data = MAT.slice();
  const layers = things.flatMap((thing) => thing.layers).sort((a, b) => a.height - b.height);
  for (const { footprint, colour, height } of layers) {
    const seen = moveFootprint(footprint, apparentPlace(camera, centerOf(footprint), height));
    const [x, y] = tableToCamera(camera, centerOf(seen)).map(Math.round);
    const reach = Math.ceil(1.3 * outerRadius(seen) * pixelsPerInch(camera, centerOf(seen)));
    for (let row = y - reach; row <= y + reach; row++) {
      for (let pixel = row * IMAGE.width + x - reach; pixel <= row * IMAGE.width + x + reach; pixel++) {
        if (PLACES[pixel] && footprintContains(seen, PLACES[pixel])) data.set(colour, 4 * pixel);
      }
    }
  }
  const shoulder = hand && [hand[0] + 2, 40];
  for (const [pixel, place] of PLACES.entries()) {
    if (roofs.some(({ outline, height }) => polygonContains(outline, truePlace(camera, place, height))))
      data.set(STONE, 4 * pixel);
    if (hand && Math.abs(place[0] - hand[0]) < 4) {
      if (apart(place, lerp(hand, shoulder, shareAlongSegment(place, hand, shoulder))) < 1.3)
        data.set(SLEEVE, 4 * pixel);
    }
    const gain = light(place);
    if (gain !== 1) for (let at = 4 * pixel; at < 4 * pixel + 3; at++) data[at] *= gain;
  }
  return { ...IMAGE, data };
}

/** A detector that knows none of these things, so that only the change of pixels can follow them. */
export const blind = (detector) => ({
  ...detector,
  find: async () => ({ models: [], terrain: [], hands: [], peaks: [] }),
});

/** The live pipeline on a painted table whose `units` the players have tapped. Models are m1, m2 and so on. */
export async function paintedGame(detector, units, { others = [], ...hints } = {}) {
  const watch = watchTable(detector, setup);
  const models = units.flat();
  const idOf = (model) => `m${models.indexOf(model) + 1}`;
  const given = {
    ...NO_HINTS,
    units: units.map((unit, i) => ({ id: `u${i + 1}`, modelIds: unit.map(idOf) })),
    named: models.map(idOf),
    coherency: 2,
    ...hints,
  };
  watch.watcher.follow(models.map((model) => ({ id: idOf(model), footprint: model.footprint })));
  watch.watcher.setHints(given);
  const show = (things, seconds = 1.5, scene = {}) => {
    const frameAt = stillFrames(paint(things, { roofs: given.terrain, ...scene }));
    return watch.play((_, timeMs) => frameAt(timeMs), seconds);
  };
  await show([...models, ...others], 0.6);
  return {
    ...watch,
    show,
    tell: (more) => watch.watcher.setHints({ ...given, ...more }),
    /** For example "m1 seen 10,5", with a question mark after a doubtful one's id. */
    summary: () =>
      watch.table.models.value.map(
        ({ id, doubtful, state, footprint }) =>
          `${id}${doubtful ? '?' : ''} ${state} ${centerOf(footprint).map(Math.round)}`,
      ),
  };
}
