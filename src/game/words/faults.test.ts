import fc from 'fast-check';
import { expect, it } from 'vitest';
import { parseCommand } from '../../engine/commands';
import { parseArmyList } from '../../storage/armies/army-file';

const faultIn = (command: unknown) => {
  try {
    return void parseCommand(command);
  } catch ({ message }) {
    return message;
  }
};

it.each([
  [{ type: 'tape', unit: 'a', target: 'b', inches: 5000 }, 'The length in inches must be at most 1000.'],
  [{ type: 'show-log', length: 2.5 }, 'The length must be a whole number.'],
  [{ type: 'lift-model', model: 'a', elevation: 30 }, 'The elevation must be at most 24.'],
  [{ type: 'set-active', side: ' ' }, 'The side must not be empty.'],
  [{ type: 'set-active', side: 'x'.repeat(81) }, 'The side must have at most 80 characters.'],
  [{ type: 'set-mode', mode: 'army' }, expect.stringContaining('must be one of measure, play')],
  [{ type: 'dance' }, 'Tablesight does not know that command. Reload the page.'],
])('says what is wrong with %j', (command, fault) => expect(faultIn(command)).toEqual(fault));

it('never answers in a programmer’s words', () => {
  const types = ['tape', 'move', 'add-terrain', 'resize-model', 'edit-unit', 'save-army', 'set-rule', 'set-zones'];
  const keys = ['unit', 'model', 'move', 'kind', 'base', 'profile', 'army', 'key', 'value', 'zones', 'side'];
  const fields = fc.dictionary(fc.constantFrom(...keys), fc.jsonValue({ maxDepth: 2 }));
  fc.assert(
    fc.property(fc.constantFrom(...types), fields, (type, given) => {
      expect(faultIn({ ...given, type }) ?? '').not.toMatch(/expected|received|invalid|[<>]=|→|\[object|undefined/i);
    }),
  );
});

it.each([
  { size: [{ a: 1 }] },
  { name: [{ a: 1 }] },
  { rules: [{ a: 1 }] },
  { weapons: [[{ a: 1 }]] },
  { weapons: [{ name: 'Rifle', range: { a: 1 } }] },
])('says where an army file has fields in place of a text: %j', (fields) => {
  const file = JSON.stringify({ name: 'Army', units: [{ name: 'Guard', size: 3, ...fields }] });
  expect(() => parseArmyList(Buffer.from(file), 'army.json')).toThrow('should be text or a number');
});
