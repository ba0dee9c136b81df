import { useState, type ReactNode } from 'react';
import { plainProfile, type Army } from '../../game/army/army';
import { armyToCsv, columnsFor } from '../../game/army/army-csv';
import { warningsAbout } from '../../game/army/oddities';
import { describeGaps } from '../../rules/lists/gaps';
import { pick, send, useHost } from '../connection/engine';
import { ButtonRow } from '../play/fields/Buttons';
import { draftOf, type Draft } from '../play/fields/profile-draft';
import { ProfileFields, TextField } from '../play/fields/ProfileFields';
import { usePlay } from '../play/use-play';
import { Dialog } from '../widgets/Dialog';
import { download } from '../widgets/download';
import { showToast } from '../widgets/Toasts';
import { useDelayed } from '../widgets/use-delayed';
import {
  armyDraftOf,
  faultInName,
  hostOf,
  nameIn,
  newRow,
  readArmyDraft,
  rowsOf,
  withHost,
  withoutRow,
  type ArmyDraft,
  type Row,
} from './army-draft';
import './lists.css';
import { Resumed } from './Resumed';
import { hasDraft, useDraft } from './use-draft';

/** Longer than a double click, whose second half may land on the question. */
const CONFIRM_AFTER_MS = 600;

export const draftKey = (army?: string): string => `army:${army ?? ''}`;

function Deletion({ army, onDelete, onKeep }: { army: string; onDelete(): void; onKeep(): void }): ReactNode {
  const ready = useDelayed(true, CONFIRM_AFTER_MS);
  return (
    <section
      className="note bad play-note"
      aria-label="Delete army?"
      ref={(note) => note?.scrollIntoView({ block: 'nearest' })}
    >
      <p>Delete {army}? Undo does not bring it back.</p>
      <button disabled={!ready} onClick={onKeep}>
        Keep it
      </button>
      <button disabled={!ready} onClick={onDelete}>
        Really delete
      </button>
    </section>
  );
}

function HostChoice({ row, rows, onChange }: { row: Row; rows: readonly Row[]; onChange(row: Row): void }): ReactNode {
  const hosts = rows.filter((other) => other !== row && other.host === undefined);
  if (hosts.length === 0 || rows.some(({ host }) => host === row.key)) return null;
  const labelOf = (host: Row): string => {
    const namesakes = hosts.filter((other) => nameIn(other) === nameIn(host));
    return namesakes.length > 1 ? `${nameIn(host)} ${namesakes.indexOf(host) + 1}` : nameIn(host);
  };
  return (
    <label className="field">
      Attached to
      <select
        aria-label="Attached to"
        value={row.host ?? ''}
        onChange={({ target }) => onChange(withHost(row, target.value ? Number(target.value) : undefined))}
      >
        <option value="">No other unit</option>
        {hosts.map((host) => (
          <option key={host.key} value={host.key}>
            {labelOf(host)}
          </option>
        ))}
      </select>
    </label>
  );
}

/** Without `army`, it makes a new one. */
export function ArmyEditor({ army, onClose }: { army?: Army; onClose(): void }): ReactNode {
  const { ruleset, statistics } = usePlay(pick('ruleset', 'statistics'));
  const armies = useHost((state) => state.library.armies);
  const plain = (number: number): Draft => draftOf(plainProfile(`Unit ${number}`, 5, ruleset.statistics));
  const kept = useDraft<ArmyDraft>(draftKey(army?.name), () =>
    army ? armyDraftOf(army) : { name: '', side: 'red', drafts: [plain(1)] },
  );
  const [{ name, side }, drafts] = [kept.value, rowsOf(kept.value)];
  const [unfolded, setUnfolded] = useState(army ? undefined : 0);
  const [touched, setTouched] = useState(false);
  const [deleting, setDeleting] = useState(false);
  const { profiles, army: edited, fault } = readArmyDraft(kept.value, statistics);
  const isOwn = armies.some((listed) => listed.name === army?.name && !listed.sample);

  const change = (next: Row[], unfold?: number): void => {
    kept.set({ name, side, drafts: next });
    setUnfolded(unfold);
  };
  const finish = (done: boolean): void => {
    if (!done) return;
    kept.discard();
    onClose();
  };
  const leave = (): void => {
    if (hasDraft(draftKey(army?.name))) showToast('Your changes are kept as a draft.');
    onClose();
  };
  const needed = (text: string): string | undefined => (touched || text !== '' ? faultInName(text) : undefined);

  return (
    <Dialog title="Army" onClose={leave}>
      <Resumed draft={kept} />
      <div className="play-fields" onBlur={() => setTouched(true)}>
        <TextField
          label="Army name"
          value={name}
          fault={needed(name)}
          onChange={(text) => kept.set({ ...kept.value, name: text })}
        />
        <TextField
          label="Side"
          value={side}
          fault={needed(side)}
          onChange={(text) => kept.set({ ...kept.value, side: text })}
        />
      </div>
      {drafts.map((draft, i) => {
        const [{ texts }, profile] = [draft, profiles[i]];
        const gaps = profile && describeGaps(profile);
        const host = hostOf(drafts, draft);
        const onChange = (next: Draft): void => change(drafts.with(i, { ...draft, ...next }), i);
        return (
          <section key={draft.key} className="stack">
            <button
              className="play-army-unit"
              aria-expanded={unfolded === i}
              onClick={() => setUnfolded(unfolded === i ? undefined : i)}
            >
              <b>{texts.name}</b>
              {gaps && <small className="list-gap">Lacks {gaps}</small>}
              <small className="muted list-summary">
                {profile
                  ? [
                      `${texts.size || '?'} × ${texts.base || 'any base'}`,
                      host && `joins ${nameIn(host)}`,
                      texts.weapons,
                      texts.rules,
                    ]
                      .filter(Boolean)
                      .join(' · ')
                  : 'Needs mending'}
              </small>
            </button>
            {unfolded === i && (
              <>
                <ProfileFields draft={draft} onChange={onChange} />
                <HostChoice row={draft} rows={drafts} onChange={onChange} />
                <ButtonRow>
                  <button onClick={() => change(drafts.toSpliced(i + 1, 0, newRow(drafts, draft)), i + 1)}>
                    Copy unit
                  </button>
                  <button onClick={() => change(withoutRow(drafts, draft))}>Remove unit</button>
                </ButtonRow>
              </>
            )}
          </section>
        );
      })}
      {fault && (touched || name !== '' || army) && (
        <p className="note bad" role="status">
          {fault}
        </p>
      )}
      {[...new Set(edited ? warningsAbout(edited) : [])].map((warning) => (
        <p key={warning} className="note warn">
          {warning}
        </p>
      ))}
      <ButtonRow>
        <button onClick={() => change([...drafts, newRow(drafts, plain(drafts.length + 1))], drafts.length)}>
          Add unit
        </button>
        <button
          disabled={!edited}
          onClick={() =>
            download(`${edited!.name}.csv`, armyToCsv(edited!, columnsFor(edited!, ruleset.statistics, statistics)))
          }
        >
          Export CSV
        </button>
        {isOwn && <button onClick={() => setDeleting(true)}>Delete army</button>}
        <span className="grow" />
        <button
          className="primary"
          disabled={!edited}
          onClick={() => void send({ type: 'save-army', army: edited!, replaces: army?.name }).then(finish)}
        >
          Save army
        </button>
      </ButtonRow>
      {deleting && (
        <Deletion
          army={army!.name}
          onKeep={() => setDeleting(false)}
          onDelete={() => void send({ type: 'delete-army', army: army!.name }).then(finish)}
        />
      )}
    </Dialog>
  );
}
