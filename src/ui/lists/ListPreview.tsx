import type { ReactNode } from 'react';
import { totalModelsIn, type ListedUnit } from '../../game/army/army';
import { describeBase } from '../../game/army/base';
import { describeWeapons } from '../../game/army/weapon-text';
import { plural } from '../../game/words/wording';
import type { ListPreview as Preview } from '../../protocol/lists';
import { describeGaps } from '../../rules/lists/gaps';
import { modelIn } from '../../rules/lists/wargear';

/** More than this many stay folded, so that the units come first. */
const FEW_UNREAD = 5;

function UnitRow({ unit }: { unit: ListedUnit }): ReactNode {
  const { name, size, base, move, weapons, groups = [], attachedTo } = unit;
  const gaps = describeGaps(unit);
  // The gaps are named below, so a weapon with no range needs no question mark.
  const arms = weapons
    .filter((weapon) => !modelIn(weapon.name))
    .map(({ rules, ...weapon }) => describeWeapons([weapon]).replace(/ \?(?= \(|$)/, ''));
  const facts = [
    size && plural(size, 'model'),
    base && describeBase(base),
    move !== undefined && `moves ${move}″`,
    attachedTo && `joins ${attachedTo}`,
  ];
  return (
    <li aria-label={name}>
      <b>{name}</b> {facts.filter(Boolean).join(' · ')}
      {groups.length > 0 && (
        <small className="muted">With {groups.map((group) => `${group.size} ${group.name}`).join(', ')}</small>
      )}
      <small className="muted">{arms.join('; ')}</small>
      {gaps && <small className="list-gap">Lacks {gaps}</small>}
    </li>
  );
}

function summaryOf(format: string, units: readonly ListedUnit[]): string {
  const models = totalModelsIn(units);
  return [format, plural(units.length, 'unit'), models && plural(models, 'model')].filter(Boolean).join(' · ');
}

/** What was read from a list, and what was not. */
export function ListPreview({ format, armies, ignored, ignoredCount, warnings, teaches }: Preview): ReactNode {
  const lacking = armies.flatMap(({ units }) => units).filter((unit) => describeGaps(unit) !== '').length;
  return (
    <section className="stack" aria-label="Preview">
      {armies.length === 0 && <h3>{format}</h3>}
      {warnings.map((warning) => (
        <p key={warning} className="note warn">
          {warning}
        </p>
      ))}
      {lacking > 0 && (
        <p className="note">
          This list leaves gaps in {plural(lacking, 'unit')}. Each is asked for when it is first needed, and remembered.
          A roster file or a catalogue fills them at once.
        </p>
      )}
      {teaches && (
        <p className="muted">
          The statistics of {plural(teaches.units, 'unit')} and {plural(teaches.weapons, 'weapon')} will be remembered,
          for lists that lack them.
        </p>
      )}
      {ignoredCount > 0 && (
        <details open={ignoredCount <= FEW_UNREAD}>
          <summary>Not read: {ignoredCount}</summary>
          <ul className="list-unread" aria-label="Not read">
            {ignored.map((line, i) => (
              <li key={i}>{line}</li>
            ))}
            {ignoredCount > ignored.length && <li>and {ignoredCount - ignored.length} more</li>}
          </ul>
        </details>
      )}
      {armies.map(({ name, units }, i) => (
        <div key={i}>
          <h3 className="list-title">{name}</h3>
          <p className="muted">{summaryOf(format, units)}</p>
          <ul className="list list-units" aria-label="Units">
            {units.map((unit, place) => (
              <UnitRow key={place} unit={unit} />
            ))}
          </ul>
        </div>
      ))}
    </section>
  );
}
