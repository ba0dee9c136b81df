import { armouryOf, bearersOf, surelyFiring, type Tally } from '../../game/army/armoury';
import type { PlacedUnit } from '../../game/game';
import type { Doubt, Unknown } from '../ruleset';

const aboutWho = (weapon: string): Pick<Doubt, 'tag' | 'headline'> => ({
  tag: 'carrier?',
  headline: `Depends on who carries the ${weapon}`,
});

/** For a target that only a weapon reaches whose carrier nobody has pointed out, and only from where some models stand. */
export function doubtOnCarriers(shooter: PlacedUnit, tallies: readonly Tally[]): Doubt[] {
  const tally = surelyFiring(tallies) === 0 && tallies.find(({ most }) => most.length > 0);
  if (!tally) return [];
  const { weapon, maybe, away } = tally.stock;
  const mayHaveFallen = away > 0 && (shooter.losses ?? 0) > (shooter.fallen?.length ?? 0);
  const text =
    tally.able.length < maybe.length
      ? `It depends on who carries the ${weapon.name}: ${tally.able.length} of ${maybe.length} could fire it.`
      : `It depends on whether the ${weapon.name} is still on the table.`;
  const among = maybe.map(({ id }) => id);
  const cure = { by: 'pointing', unit: shooter.id, weapon: weapon.name, among, mayHaveFallen } as const;
  return [{ ...aboutWho(weapon.name), text, cure }];
}

/** A position written by hand may list a weapon and give it to no model. */
export function unknownCarriers(shooter: PlacedUnit): Unknown[] {
  if (!shooter.complete || shooter.losses || shooter.models.some(({ missing }) => missing)) return [];
  const unheld = armouryOf(shooter).filter((stock) => stock.weapon.range && bearersOf(stock).length === 0);
  return unheld.map(({ weapon: { name } }) => {
    const models = shooter.models.map((model) => ({ ...model, weapons: [...(model.weapons ?? []), { name }] }));
    const among = models.map(({ id }) => id);
    const cure = { by: 'pointing', unit: shooter.id, weapon: name, among, mayHaveFallen: false } as const;
    const text = `No model is said to carry the ${name}, which would reach it.`;
    return { extremes: [{ ...shooter, models }], doubt: { ...aboutWho(name), text, cure } };
  });
}
