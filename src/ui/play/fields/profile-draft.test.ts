import { expect, it } from 'vitest';
import { gwAppText, rosterOf, WATCH, xmlOf } from '../../../../test/support/list-writers';
import { plainProfile } from '../../../game/army/army';
import { RULESETS } from '../../../rules/rulesets';
import { statisticsOf } from '../../../rules/referee/statistics';
import { parseArmyList } from '../../../storage/armies/army-file';
import { draftOf, readDraft } from './profile-draft';

const STATISTICS = statisticsOf(RULESETS);

function typed(texts: Record<string, string>) {
  const draft = draftOf(plainProfile('Owls', 5, []));
  return readDraft({ ...draft, texts: { ...draft.texts, ...texts } }, STATISTICS);
}

it('gives back a list builder’s units unchanged, with their groups and gaps', () => {
  const lists = [gwAppText(WATCH), xmlOf('roster', rosterOf(WATCH)), 'Regiment 1\nOwls (70)'];
  const units = lists.flatMap((list) => parseArmyList(Buffer.from(list), 'list').armies[0].units);
  expect(units.map((unit) => readDraft(draftOf(unit), STATISTICS).profile)).toEqual(units);
});

it('reads what is typed as the CSV reader does', () => {
  expect(
    typed({ move: '15 cm', leadership: '7+', weapons: 'Lasgun 24 Rapid Fire 1 / Pistol (12″, A1)' }).profile,
  ).toMatchObject({
    move: 5.91,
    stats: { leadership: 7 },
    weapons: [
      { name: 'Lasgun', range: 24 },
      { name: 'Pistol', range: 12 },
    ],
  });
});

it('names each fault in plain words', () => {
  const { profile, faults } = typed({ size: '2.5', move: '5000' });
  expect([profile, faults]).toEqual([undefined, { size: 'It must be a whole number.', move: 'At most 1000.' }]);
});
