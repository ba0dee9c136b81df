import { expect, it } from 'vitest';
import { TestTable } from '../../../test/support/play-table';
import { edgeOfSide } from '../../play/screens/seats';

const labelsAbout = ({ shapes }: TestTable, subject: RegExp) =>
  shapes.filter((shape) => shape.kind === 'label' && subject.test(shape.subject ?? ''));

it('labels a move with its worst distance alone', async () => {
  const table = await TestTable.skirmish();
  await table.byHand();
  table.put({ b1: [27, 20], b2: [25, 22], b3: [28, 21] });
  expect(labelsAbout(table, /^move$/)).toMatchObject([{ text: '5.0″ of 6″', tone: 'white' }]);
  expect(table.shapes.filter(({ text }) => /^[34]\.0″/.test(text))).toEqual([]);
  table.put({ b1: [22, 20] });
  expect(labelsAbout(table, /^move$/)).toMatchObject([{ text: '! 8.0″ of 6″', tone: 'vermilion' }]);
});

it('shows a state as an icon, beside the name or without it', async () => {
  const table = await TestTable.skirmish();
  await table.nextPhase();
  await table.do(table.state.selection!.buttons.find(({ label }) => label === 'Gone To Ground')!.command);
  const states = () => table.shapes.filter(({ icons, only }) => icons?.length && only !== 'projector');
  expect(states()).toMatchObject([{ text: '', icons: ['down'] }]);
  await table.do({ type: 'select' });
  expect(states()).toMatchObject([{ text: 'Red 1', icons: ['down'] }]);
  expect(table.shapes.map(({ text }) => text)).not.toContain('Gone To Ground');
});

it('adds to a verdict’s line only what its headline does not say', async () => {
  const table = await TestTable.skirmish();
  await table.do({ type: 'new-game', ruleset: 'opr', keepTable: true });
  table.put({ b1: [18, 20], b2: [18, 22], b3: [20, 21] });
  await table.do({ type: 'select', unit: 'unit-1' });
  expect(labelsAbout(table, /^unit-2$/)[0].text).toContain('2/2 · charge');
  expect(table.target).toMatchObject({ headline: '2 of 2 can shoot', tag: 'charge' });
});

it('keeps the units’ names while ranges are hidden', async () => {
  const table = await TestTable.skirmish();
  expect(labelsAbout(table, /^name-/)).toEqual([]);
  await table.do({ type: 'set-rule', key: 'hideRanges', value: true });
  expect(labelsAbout(table, /^name-/).map(({ text }) => text)).toEqual(['Red 1', 'Blue 1']);
});

it('seats each player where their army was deployed, though the armies cross', async () => {
  const table = await TestTable.skirmish();
  const edges = () =>
    ['red', 'blue'].map((side) => edgeOfSide(table.match.history.journal.value, table.match.game.value, side));
  expect(edges()).toEqual(['left', 'right']);
  table.put({ r1: [20, 44], r2: [22, 44], b1: [30, 4], b2: [32, 4], b3: [34, 4] });
  expect(edges()).toEqual(['bottom', 'top']);
  await table.nextPhase();
  table.put({ r1: [20, 10], r2: [22, 10], b1: [30, 40], b2: [32, 40], b3: [34, 40] });
  expect(edges()).toEqual(['bottom', 'top']);
});
