import { describe, expect, it } from 'vitest';
import { box } from '../../../test/support/play-positions';
import { TestTable } from '../../../test/support/play-table';
import { wallFromPath } from '../../geometry/drawing';
import { pieceFrom } from '../../geometry/piece';
import { polygonContains } from '../../geometry/polygon';

const RUIN = box('ruin', 5, [27, 16], [36, 26]);
const part = (flat, bottom: number, standable = false) => ({
  region: [flat.outline],
  bottom,
  top: flat.height,
  opaque: true,
  standable,
});
const FRONT = part(box('wall', 5, [27, 16], [27.3, 26]), 0);

it('leaves a yard inside a wall that is drawn as a ring', async () => {
  const table = await TestTable.skirmish();
  const [outline, ...holes] = wallFromPath([...RUIN.outline, RUIN.outline[0]], 0.1, 0.35)!;
  await table.do({ type: 'add-terrain', kind: 'wall', height: 4, outline, holes });
  expect(table.target.reason).toContain('Hidden behind the wall');
  // From a little higher, the near wall still hides models at table level, which it would not if they stood on top.
  await table.do({ type: 'lift-model', model: 'r1', elevation: 3 });
  expect(table.target.reason).toContain('Hidden behind the wall');
  const { terrain } = table.match.hints.value;
  const covers = (at) => terrain.some((flat) => polygonContains(flat.outline, at));
  expect([covers([30, 20]), covers([27, 20]), covers([36, 20])]).toEqual([false, true, true]);
});

describe('a ruin', () => {
  it('blocks sight with its walls, which move and turn with it', async () => {
    const table = await TestTable.skirmish();
    const id = await table.do({ type: 'add-terrain', ...RUIN, parts: [FRONT] });
    expect(table.target.reason).toContain('Hidden behind the ruin');
    await table.do({ type: 'move-terrain', id, by: [0.5, 0], degrees: 180 });
    expect(table.target.reason).toContain('Concealed in the ruin');
    await table.do({ type: 'set-trait', id, trait: 'none', on: true });
    await table.do({ type: 'edit-terrain', id, height: 3 });
    expect([table.target.reason, table.state.terrain[0].parts[0].top]).toEqual([expect.stringContaining('Visible'), 3]);
  });

  it('is checked in one step, which a second tap does not repeat', async () => {
    const table = await TestTable.skirmish();
    const id = await table.do({ type: 'add-terrain', ...RUIN, uncertainty: 0.6 });
    for (let tap = 0; tap < 2; tap++) await table.do({ type: 'check-terrain', id });
    expect(table.state.terrain[0].uncertainty).toBe(0.15);
    expect(table.state.terrain[0]).not.toHaveProperty('unchecked');
    await table.do({ type: 'undo' });
    expect(table.state.terrain[0]).toMatchObject({ uncertainty: 0.6, unchecked: true });
  });

  it('is split in one step', async () => {
    const table = await TestTable.skirmish();
    const id = await table.do({ type: 'add-terrain', ...RUIN });
    await table.do({
      type: 'split-terrain',
      id,
      into: [box('ruin', 4, [27, 16], [31, 26]), box('hill', 1, [31, 16], [36, 26])],
    });
    expect(table.match.game.value.terrain).toMatchObject([{ kind: 'ruin' }, { parts: [{ standable: true }] }]);
    await table.do({ type: 'undo' });
    expect(table.match.game.value.terrain).toMatchObject([{ id }]);
  });
});

describe('taps that were all made on one state', () => {
  it('remove each wall that was meant, and stack floors', async () => {
    const table = await TestTable.skirmish();
    const [back, side] = [box('wall', 5, [35, 16], [36, 26]), box('wall', 5, [27, 16], [36, 17])].map((flat) =>
      part(flat, 0),
    );
    const id = await table.do({ type: 'add-terrain', ...RUIN, parts: [FRONT, back, side] });
    await table.do({ type: 'change-part', id, part: FRONT });
    await table.do({ type: 'change-part', id, part: back });
    await table.do({ type: 'change-part', id, part: side, top: 2 });
    await expect(table.do({ type: 'change-part', id, part: FRONT })).rejects.toThrow('already been');
    await table.do({ type: 'add-part', id, kind: 'floor', region: [RUIN.outline] });
    await table.do({ type: 'add-part', id, kind: 'floor', region: [RUIN.outline] });
    expect(table.state.terrain[0].parts).toMatchObject([{ region: side.region, top: 2 }, { top: 3 }, { top: 6 }]);
  });

  it('keep a trait of each group, and a height through a change of kind', async () => {
    const table = await TestTable.skirmish();
    const id = await table.do({ type: 'add-terrain', ...RUIN });
    for (const trait of ['solid', 'impassable', 'rough']) await table.do({ type: 'set-trait', id, trait, on: true });
    await table.do({ type: 'set-trait', id, trait: 'solid', on: false });
    await table.do({ type: 'edit-terrain', id, height: 2 });
    await table.do({ type: 'edit-terrain', id, kind: 'woods' });
    expect(table.state.terrain[0]).toMatchObject({ traits: ['impassable', 'rough'], height: 2 });
    await table.do({ type: 'edit-terrain', id, kind: 'paved' });
    expect(table.state.terrain[0].height).toBe(0);
  });

  it('swap the zones that there are now', async () => {
    const table = await TestTable.skirmish();
    await table.do({ type: 'set-zones', zones: [{ name: 'Red zone', side: 'red', region: [RUIN.outline] }] });
    await table.do({ type: 'swap-zones' });
    expect(table.state.zones).toMatchObject([{ name: 'Blue zone', side: 'blue' }]);
    await table.do({ type: 'swap-zones' });
    expect(table.state.zones).toMatchObject([{ name: 'Red zone', side: 'red' }]);
  });
});

describe('an offer', () => {
  const [woods, hill] = [box('woods', 4, [40, 5], [48, 12]), box('hill', 2, [50, 30], [60, 40])];

  it.each([
    ['lists it in another place', [hill, woods]],
    ['misses it', [hill]],
  ])('is the piece that a tap accepts, though a survey in between %s', async (_name, later) => {
    const table = await TestTable.skirmish();
    table.survey([woods, hill]);
    const { id } = table.state.offers[0];
    table.survey(later);
    await table.do({ type: 'settle-terrain', accept: true, offers: [id] });
    expect([table.state.terrain, table.state.offers]).toMatchObject([[{ id, ...woods }], [hill]]);
  });

  it('shows its flags, and keeps its parts and traits when all are accepted', async () => {
    const table = await TestTable.skirmish();
    const piece = { ...pieceFrom(RUIN), parts: [FRONT], traits: ['rough'] };
    table.match.terrain.takeSurveyed([{ ...piece, doubtful: true, remembered: true }]);
    const [{ id }] = table.state.offers;
    expect(table.state.offers).toMatchObject([{ doubtful: true, remembered: true }]);
    await table.do({ type: 'settle-terrain', accept: true });
    expect(table.match.game.value.terrain).toEqual([{ ...piece, id }]);
  });
});
