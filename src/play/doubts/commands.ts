import { z } from 'zod';
import { effectSchema, type Weapon } from '../../game/army/army';
import type { Facts } from '../../game/army/facts';
import { ruleKey, withEffects } from '../../game/army/special-rules';
import { statisticSchema } from '../../game/army/statistics';
import { inchesSchema, LIMITS, nameSchema } from '../../game/fields';
import type { PlacedUnit } from '../../game/game';
import { pieceIdSchema, unitIdSchema } from '../../game/ids';
import { found, refuse } from '../../game/refusal';
import { tapeIn } from '../../game/table-rules';
import { settleOffers } from '../../game/table/offers';
import { TERRAIN_NAMES } from '../../game/table/terrain';
import { changeUnit, nameOf, unitById } from '../../game/units/units';
import { armouryOf } from '../../game/army/armoury';
import { limitWords } from '../../game/words/lengths';
import { listed } from '../../game/words/wording';
import { lackSchema } from '../../rules/doubt/cure';
import { unrangedIn } from '../../rules/doubt/gaps';
import { Known, originOf } from '../../rules/lists/known';
import type { Ruleset } from '../../rules/ruleset';
import { action } from '../playing';
import { movedIn } from './moved-terrain';

/** A number filled in: what it changes in the unit, what it is called, and what a later list learns of it. */
interface Filling {
  readonly change: Partial<PlacedUnit>;
  readonly what: string;
  readonly isLength: boolean;
  facts(game: string): Facts;
}

function withRange(unit: PlacedUnit, name: string, range: number): Filling {
  const weapons = unit.weapons?.length ? unit.weapons : unrangedIn(unit);
  const weapon = weapons.find((one) => one.name === name) ?? refuse('no-weapon', `${nameOf(unit)} has no ${name}.`);
  const usual = unit.weapons?.length ? [] : [{ name: nameOf(unit), weapons: [name] }];
  return {
    change: { weapons: weapons.map((one): Weapon => (one === weapon ? { ...one, range } : one)) },
    what: `range of the ${name}`,
    isLength: true,
    facts: (game) => ({
      units: usual.map((one) => ({ game, ...one })),
      weapons: [{ game, ...originOf(unit, weapon), range, rules: weapon.rules }],
    }),
  };
}

function withStatistic({ statistics }: Ruleset, unit: PlacedUnit, key: string, value: number): Filling {
  const statistic = found(
    statistics.find((one) => one.key === key),
    'statistic',
  );
  if (!statisticSchema(statistic).safeParse(value).success)
    refuse(
      'bad-number',
      `${statistic.label} is a ${statistic.whole ? 'whole ' : ''}number from 0 to ${statistic.max ?? LIMITS.inches}.`,
    );
  const stats = { ...unit.stats, [key]: value };
  return {
    change: { stats },
    what: statistic.label,
    isLength: !statistic.whole,
    facts: (game) => ({ units: [{ game, name: nameOf(unit), stats }], weapons: [] }),
  };
}

const withMove = (unit: PlacedUnit, move: number): Filling => ({
  change: { move },
  what: 'Move',
  isLength: true,
  facts: (game) => ({ units: [{ game, name: nameOf(unit), move }], weapons: [] }),
});

export const DOUBT_COMMANDS = {
  'fill-gap': action({
    describe: 'Fill in a number',
    // It serves the like units of a list builder's army too, and later lists.
    input: { ...lackSchema.shape, value: inchesSchema },
    step({ game, ruleset }, { unit: id, field, name, value }) {
      const unit = unitById(game, id);
      const { change, what, isLength, facts } =
        field === 'range'
          ? withRange(unit, name, value)
          : field === 'move'
            ? withMove(unit, value)
            : withStatistic(ruleset, unit, name, value);
      const [teaches, known] = [unit.game ? facts(unit.game) : undefined, new Known()];
      if (teaches) known.learn(teaches);
      const filled = changeUnit(game, id, () => change);
      const said = isLength ? limitWords(tapeIn(game, ruleset.tape), value) : value;
      return {
        game: { ...filled, units: filled.units.map((one) => known.filled(one)) },
        text: `${nameOf(unit)}: ${field === 'range' && value === 0 ? `the ${name} is a melee weapon` : `the ${what} is ${said}`}.`,
        teaches,
      };
    },
  }),

  'explain-rules': action({
    describe: 'Say what a special rule does',
    input: {
      rules: z
        .array(z.object({ name: nameSchema, effect: effectSchema }))
        .min(1)
        .max(LIMITS.rules * LIMITS.groups),
    },
    step({ game, ruleset }, { rules }) {
      const tape = tapeIn(game, ruleset.tape);
      const told = rules.map(({ name, effect }) => {
        const changes = Object.entries(effect).map(([key, inches]) => {
          const { label, isSwitch } = found(
            ruleset.ruleEffects?.find((one) => one.key === key),
            'effect',
          );
          return isSwitch ? label : `${label} ${inches < 0 ? '−' : '+'}${limitWords(tape, Math.abs(inches))}`;
        });
        return `${name}: ${changes.length > 0 ? listed(changes) : 'no distance changes'}.`;
      });
      const known = new Map(rules.map(({ name, effect }) => [ruleKey(name), effect]));
      return {
        game: { ...game, units: game.units.map((unit) => withEffects(unit, known)) },
        text: told.join(' '),
        teaches: { units: [], weapons: [], rules },
      };
    },
  }),

  'carrier-fell': action({
    describe: 'Say that a carrier has fallen',
    input: { unit: unitIdSchema, weapon: nameSchema },
    step({ game }, { unit: id, weapon }) {
      const unit = unitById(game, id);
      const { fallen = [], losses = 0 } = unit;
      if (!armouryOf(unit).some((stock) => stock.weapon.name === weapon && stock.open > 0) || losses <= fallen.length)
        refuse('stale', `No carrier of the ${weapon} is unaccounted for.`);
      return {
        game: changeUnit(game, id, () => ({ fallen: [...fallen, { weapons: [{ name: weapon }] }] })),
        text: `${nameOf(unit)} has lost a model with the ${weapon}.`,
      };
    },
  }),

  'follow-terrain': action({
    describe: 'Say that terrain has moved',
    // The piece gives way to what the camera takes for it elsewhere, if it has found that.
    input: { id: pieceIdSchema },
    step({ game, terrain }, { id }) {
      const { piece, now } =
        movedIn(game.terrain, terrain.gone.value, terrain.open.value).find((one) => one.piece.id === id) ??
        refuse('stale', 'That terrain has already been dealt with.');
      const without = { ...game, terrain: game.terrain.filter((one) => one !== piece) };
      return {
        game: now ? settleOffers(without, [now], true).game : without,
        text: `Terrain is ${now ? 'found again' : 'removed'}: ${TERRAIN_NAMES[piece.kind]}.`,
      };
    },
  }),
};
