import { describe, expect, it } from 'vitest';
import { box, inchBase, unitAt } from '../../../test/support/play-positions';
import { checkAddedCorners, checkCorners } from '../../game/table/corners';
import { parseGame } from './game-file';

const GAME = {
  format: 1,
  ruleset: 'm42',
  table: { width: 72, depth: 48 },
  settings: { coherency: 2.5 },
  terrain: [box('woods', 4, [1, 1], [5, 5])],
  units: [
    unitAt('a', 'red', [[10, 10]], { name: 'Éclaireurs', state: { goneToGround: true } }),
    unitAt('b', 'blue', [[20.5, 10]]),
  ],
};
const TEXT = JSON.stringify(GAME, null, 1);
const read = (content: string | Buffer) => parseGame(Buffer.from(content));
const changed = (change: object) => JSON.stringify({ ...GAME, ...change });

describe('a game file', () => {
  it('needs only a position', () => {
    expect(read(TEXT)).toMatchObject({
      settings: GAME.settings,
      turn: 1,
      terrain: [{ id: 'terrain-1', footprint: [GAME.terrain[0].outline] }],
      units: [
        { name: 'Éclaireurs', stats: { awareness: 12 }, weapons: [{ range: 24 }], models: GAME.units[0].models },
        {},
      ],
    });
  });

  it.each([
    ['with a BOM and CRLF', `\uFEFF${TEXT.replaceAll('\n', '\r\n')}`],
    ['in UTF-16', Buffer.from(`\uFEFF${TEXT}`, 'utf16le')],
    ['in Windows-1252', Buffer.from(TEXT, 'latin1')],
    ['with comments and trailing commas', `// turn 1\n${TEXT.replace(/\n}$/, ',\n}')}`],
    ['in other letter case', TEXT.replace(/"(\w+)":|"(m42|woods|round)"/g, (word) => word.toUpperCase())],
    ['with every number quoted', TEXT.replace(/(?<= )\d[\d.]*/g, '"$&"')],
    ['with typed numbers', TEXT.replaceAll(': 24', ': "24\\""').replace('20.5', '"20,5"').replace('25.4', '"25,4 mm"')],
  ])('reads the same %s', (_name, content) => {
    expect(read(content)).toEqual(read(TEXT));
  });

  const points = Array.from({ length: 1000 }, (_, i) => [9 + Math.cos(i / 160), 9 + Math.sin(i / 160)]);
  const intricate = { kind: 'woods', height: 3, outline: points };
  const hulls = Array.from({ length: 5 }, (_, i) => ({ id: `m${i}`, footprint: { shape: 'polygon', points } }));
  const crowd = Array.from({ length: 2001 }, (_, i) => ({ id: `m${i}`, footprint: inchBase([1, 1]) }));
  const [first] = GAME.units;

  it.each([
    [/the file is empty/, ' '],
    [/not valid JSON at line 4/, TEXT.slice(0, 45)],
    [/format 3, from a newer Tablesight/, changed({ format: 3 })],
    [/ruleset.*chess/, changed({ ruleset: 'chess' })],
    [/table is missing/, changed({ table: undefined })],
    [/units\[0\]\.weaponRange.*60 cm/, TEXT.replace(': 24', ': "60 cm"')],
    [/units\[0\]\.state\.goneToGround/, TEXT.replace('true', '"perhaps"')],
    [/two units have the id "a"/, changed({ units: [first, first] })],
    [/phases 0 to 3/, changed({ phase: 4 })],
    [/"coherency" must be a number/, changed({ settings: { coherency: -1 } })],
    [/2001 models, over the limit of 2000/, changed({ units: [{ ...first, models: crowd }] })],
  ])('is refused with the cause: %s', (cause, content) => {
    expect(() => read(content)).toThrow(cause);
  });

  it('opens whole past the limit on corners, which then stops only more of them, and verdicts for a crowd', () => {
    const [terrain, many] = [Array(21).fill(intricate), crowd.slice(10, 610)];
    const game = read(changed({ terrain }));
    const withPieces = (pieces) => ({ ...game, terrain: pieces });
    expect(game.terrain).toHaveLength(21);
    expect(() => checkCorners(game)).not.toThrow();
    expect(() => checkAddedCorners(game, withPieces([...game.terrain]))).not.toThrow();
    expect(() => checkAddedCorners(game, withPieces([...game.terrain, game.terrain[0]]))).toThrow(/22000 corners/);
    expect(() => checkCorners(read(changed({ terrain, units: [{ ...first, models: many }] })))).toThrow(
      /21000 corners of terrain/,
    );
    expect(() => checkCorners(read(changed({ units: [{ ...first, models: [...hulls, ...many] }] })))).toThrow(
      /5000 corners of hulls/,
    );
  });
});
