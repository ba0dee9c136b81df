import type { ReactNode } from 'react';
import type { Profile } from '../../game/army/army';
import { doubtAbout } from '../../game/army/oddities';
import { statisticSchema, type Statistic } from '../../game/army/statistics';
import { inchesSchema } from '../../game/fields';
import { gapsIn } from '../../rules/lists/gaps';
import { LONGEST, originOf } from '../../rules/lists/known';
import type { Facts } from '../../game/army/facts';
import { ButtonRow } from '../play/fields/Buttons';
import { parseAmount } from '../play/fields/profile-draft';
import { TextField } from '../play/fields/ProfileFields';
import { usePlay } from '../play/use-play';
import { Dialog } from '../widgets/Dialog';
import './lists.css';
import { useDraft } from './use-draft';
import { send } from '../connection/engine';

const NO_WEAPON = 'none';

/** By a key for each question. A keyword that applies is "yes". */
type Answers = Readonly<Record<string, string>>;

const keyOf = (...parts: string[]): string => JSON.stringify(parts);

/** Undefined while it is blank or wrong. */
function amountIn(text = '', statistic?: Statistic): number | undefined {
  return (statistic ? statisticSchema(statistic) : inchesSchema).safeParse(parseAmount(text)).data;
}

interface Asked {
  readonly statistics: readonly Statistic[];
  readonly specialRules: readonly string[];
  readonly weaponRules: readonly string[];
}

function factsIn(answers: Answers, profile: Profile, { statistics, specialRules, weaponRules }: Asked): Facts {
  const [{ unmoved, unranged }, game] = [gapsIn(profile), profile.game!];
  const chosen = (kind: string, name: string, rules: readonly string[]): string[] =>
    rules.filter((rule) => answers[keyOf(kind, name, rule)]);
  const weapons = unranged.flatMap((weapon) => {
    const text = answers[keyOf('range', weapon.name)];
    const range = text === NO_WEAPON ? null : amountIn(text);
    return range === undefined
      ? []
      : { game, ...originOf(profile, weapon), range, rules: chosen('weapon', weapon.name, weaponRules) };
  });
  const units = unmoved.flatMap(({ name }) => {
    const stats = statistics.flatMap((statistic) => {
      const value = amountIn(answers[keyOf('stat', name, statistic.key)], statistic);
      return value === undefined ? [] : [[statistic.key, value] as const];
    });
    const [move, rules] = [amountIn(answers[keyOf('move', name)]), chosen('unit', name, specialRules)];
    const told = {
      move,
      ...(stats.length > 0 && { stats: Object.fromEntries(stats) }),
      ...(rules.length > 0 && { rules }),
    };
    return move === undefined && stats.length + rules.length === 0 ? [] : { game, name, ...told };
  });
  const longest = weapons
    .filter(({ name }) => name === LONGEST)
    .map(({ unit }) => ({ game, name: unit, weapons: [LONGEST] }));
  return { units: [...units, ...longest], weapons };
}

/** Asks for what a unit's list left out. What stays blank is asked again. */
export function GapsDialog({ profile, onClose }: { profile: Profile; onClose(): void }): ReactNode {
  const ruleset = usePlay((play) => play.ruleset);
  const draft = useDraft<Answers>(`gaps:${profile.name}`, () => ({}));
  const answers = draft.value;
  const { unmoved, unranged } = gapsIn(profile);
  const asked: Asked = ruleset.id === profile.game ? ruleset : { statistics: [], specialRules: [], weaponRules: [] };
  const facts = factsIn(answers, profile, asked);
  const answer = (key: string, text: string): void => draft.set({ ...answers, [key]: text });
  const blank = unranged.map(({ name }) => keyOf('range', name)).filter((key) => !answers[key]?.trim());
  const isWrong = (key: string, statistic?: Statistic): boolean =>
    Boolean(answers[key]?.trim()) && answers[key] !== NO_WEAPON && amountIn(answers[key], statistic) === undefined;
  const anyWrong =
    unranged.some(({ name }) => isWrong(keyOf('range', name))) ||
    unmoved.some(
      ({ name }) =>
        isWrong(keyOf('move', name)) || asked.statistics.some((one) => isWrong(keyOf('stat', name, one.key), one)),
    );

  const field = (key: string, label: string, statistic?: Statistic): ReactNode => (
    <TextField
      key={key}
      numeric
      label={label}
      value={answers[key] ?? ''}
      fault={isWrong(key, statistic) ? 'Not a likely number.' : undefined}
      doubt={statistic ? undefined : doubtAbout('move', amountIn(answers[key]))}
      onChange={(text) => answer(key, text)}
    />
  );
  const toggle = (key: string, label: string, value = 'yes'): ReactNode => (
    <button
      key={label}
      aria-pressed={answers[key] === value}
      onClick={() => answer(key, answers[key] === value ? '' : value)}
    >
      {label}
    </button>
  );
  const save = async (): Promise<void> => {
    if (!(await send({ type: 'teach', facts }))) return;
    draft.discard();
    onClose();
  };

  return (
    <Dialog title={profile.name} onClose={onClose}>
      <p className="muted">
        Its list does not give these. Fill in what you need now; each answer is remembered for later lists.
      </p>
      {unmoved.map(({ name, stats }) => (
        <section key={name} className="stack" aria-label={name}>
          {(unmoved.length > 1 || name !== profile.name) && <h3>{name}</h3>}
          <div className="list-numbers">
            {field(keyOf('move', name), 'Move (in)')}
            {asked.statistics
              .filter(({ key }) => stats?.[key] === undefined)
              .map((one) => field(keyOf('stat', name, one.key), one.label.includes(' ') ? one.short : one.label, one))}
          </div>
          <ButtonRow>{asked.specialRules.map((rule) => toggle(keyOf('unit', name, rule), rule))}</ButtonRow>
        </section>
      ))}
      {unranged.length > 0 && <h3>Ranges, in inches</h3>}
      {unranged.length > 1 && <small className="muted">Type those of its guns. One tap settles the rest.</small>}
      {unranged.map(({ name }) => {
        const key = keyOf('range', name);
        return (
          <div key={name} className="list-question" role="group" aria-label={name}>
            <span>{name}</span>
            <input
              aria-label={`Range of ${name}`}
              aria-invalid={isWrong(key)}
              inputMode="decimal"
              placeholder={answers[key] === NO_WEAPON ? 'none' : undefined}
              value={answers[key] === NO_WEAPON ? '' : (answers[key] ?? '')}
              onChange={({ target }) => answer(key, target.value)}
            />
            {amountIn(answers[key]) ? (
              <div>{asked.weaponRules.map((rule) => toggle(keyOf('weapon', name, rule), rule))}</div>
            ) : (
              <div>
                {toggle(key, 'Melee', '0')}
                {name !== LONGEST && toggle(key, 'No weapon', NO_WEAPON)}
              </div>
            )}
          </div>
        );
      })}
      <div className="list-actions stack">
        {blank.length > 0 && unranged.length > 1 && (
          <button
            onClick={() => draft.set({ ...answers, ...Object.fromEntries(blank.map((key) => [key, NO_WEAPON])) })}
          >
            {blank.length === unranged.length ? 'None of these shoots' : 'The rest do not shoot'}
          </button>
        )}
        <button
          className="primary"
          disabled={anyWrong || facts.units.length + facts.weapons.length === 0}
          onClick={() => void save()}
        >
          Remember
        </button>
      </div>
    </Dialog>
  );
}
