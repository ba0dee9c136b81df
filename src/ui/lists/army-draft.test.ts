import { expect, it } from 'vitest';
import type { ListedUnit } from '../../game/army/army';
import { withLeadersAttached } from '../../game/army/muster';
import { withText } from '../play/fields/profile-draft';
import { armyDraftOf, readArmyDraft, rowsOf, withHost, withoutRow, type Row } from './army-draft';

const unit = (name: string, size: number, more = {}): ListedUnit => ({ name, size, weapons: [], rules: [], ...more });
const DRAFT = armyDraftOf({
  name: 'Watch',
  side: 'red',
  units: [unit('Owls', 5), unit('Warden', 1, { attachedTo: 'Owls' }), unit('Owls', 10), unit('Bats', 3)],
});
const ROWS = rowsOf(DRAFT);
const fielded = (drafts: readonly Row[]) =>
  withLeadersAttached(readArmyDraft({ ...DRAFT, drafts }, []).army!.units).map(({ name, size }) => `${size} ${name}`);

it('keeps a leader with its unit through any names, blank or another’s', () => {
  const renamed = (...names: string[]) =>
    names.reduce((rows, name) => rows.with(2, withText(rows[2], 'name', name)), ROWS);
  expect(fielded(renamed('', 'Bats', 'Bats of Dusk'))).toEqual(['5 Owls', '11 Bats of Dusk', '3 Bats']);
  expect(fielded(renamed('Bats'))).toEqual(['5 Owls', '11 Bats', '3 Bats']);
});

it('joins the chosen one of two namesakes, and none once that is removed', () => {
  expect(fielded(ROWS.with(1, withHost(ROWS[1], 0)))).toEqual(['6 Owls', '10 Owls', '3 Bats']);
  expect(fielded(withoutRow(ROWS, ROWS[2]))).toEqual(['5 Owls', '1 Warden', '3 Bats']);
});

it.each([
  [{ name: 'x'.repeat(81) }, /name of at most 80 characters/],
  [{ side: ' ' }, /side/],
  [{ drafts: [] }, /at least one unit/],
  [{ drafts: ROWS.with(3, withText(ROWS[3], 'size', 'many')) }, /Mend Bats/],
  [{ drafts: ROWS.with(3, withText(ROWS[3], 'size', '2000')) }, /2000 models/],
])('says why it cannot be saved: %#', (change, cause) => {
  const { army, fault } = readArmyDraft({ ...DRAFT, ...change }, []);
  expect([army, fault]).toEqual([undefined, expect.stringMatching(cause)]);
});
