import type { ReactNode } from 'react';
import { measuresOf, ZONE_SHAPES, zonesFor, type ZoneShape } from '../../../game/table/zone-shapes';
import { capitalised } from '../../../game/words/wording';
import { CM_PER_INCH } from '../../../geometry/tape';
import { closedLine } from '../../../overlay/play/outlines';
import { pick, send, useTable } from '../../connection/engine';
import { Choice } from '../../widgets/Choice';
import { useKept } from '../../widgets/use-kept';
import { ButtonRow, CommandButton } from '../fields/Buttons';
import { parseLength } from '../fields/typed-lengths';
import { OnStage } from '../tools/ToolStage';
import { usePlay } from '../use-play';

interface Draft {
  readonly shape: ZoneShape;
  readonly typed: readonly (string | undefined)[];
  readonly atEnds?: boolean;
  readonly mirrored?: boolean;
}

/** Marks out the two sides' zones from a shape and its measures. The table shows the draft until it is used. */
export function ZoneEditor(): ReactNode {
  const { sides, zones, ruleset } = usePlay(pick('sides', 'zones', 'ruleset'));
  const table = useTable((state) => state.table!);
  const [draft, setDraft] = useKept<Draft>('draft of zones');
  const [first, second] = sides.map(({ name }) => name) as [string, string];
  const { tape } = ruleset;

  const fields = (draft ? measuresOf(draft.shape, table, draft.atEnds) : []).map(({ label, usual }, i) => {
    const text = draft!.typed[i] ?? String(tape.centimetres ? Math.round(usual * CM_PER_INCH) : usual);
    return { label, text, inches: parseLength(tape, text) };
  });
  const unread = fields.find(({ inches }) => inches === undefined);
  const measures = fields.map(({ inches }) => inches!);
  const drawn = unread
    ? `${unread.label} must be a length.`
    : draft && zonesFor({ ...draft, measures }, table, [first, second]);
  const ready = typeof drawn === 'object' ? drawn : undefined;

  const toggle = (key: 'atEnds' | 'mirrored', label: string): ReactNode => (
    <button
      type="button"
      aria-pressed={draft![key] ?? false}
      onClick={() => setDraft({ ...draft!, [key]: !draft![key] })}
    >
      {label}
    </button>
  );
  const shapes = ready?.map(({ region }, i) =>
    closedLine(region[0]!, { tone: sides[i]!.tone, width: 0.1, fill: 0.25 }),
  );
  return (
    <section className="column" aria-label="Deployment zones">
      <OnStage shapes={shapes} />
      <h2>Deployment zones</h2>
      <Choice
        label="Shape"
        options={ZONE_SHAPES.map((shape) => [shape, capitalised(shape)])}
        value={draft?.shape}
        onChange={(shape) => setDraft({ ...draft, shape, typed: [] })}
      />
      {draft ? (
        <form
          className="column"
          onSubmit={(event) => {
            event.preventDefault();
            if (ready) void send({ type: 'set-zones', zones: ready }).then((done) => done && setDraft(undefined));
          }}
        >
          {fields.map(({ label, text, inches }, i) => (
            <label key={label} className="play-setting">
              {label} ({tape.centimetres ? 'cm' : 'in'})
              <input
                inputMode="decimal"
                value={text}
                aria-invalid={inches === undefined}
                onChange={({ target }) =>
                  setDraft({ ...draft, typed: fields.map((_, j) => (j === i ? target.value : draft.typed[j])) })
                }
              />
            </label>
          ))}
          {typeof drawn === 'string' && (
            <p className="note bad" role="alert">
              {drawn}
            </p>
          )}
          <ButtonRow>
            <button className="primary" disabled={!ready}>
              Mark out
            </button>
            {draft.shape !== 'quarters' && toggle('atEnds', 'Other edges')}
            {draft.shape !== 'strips' && toggle('mirrored', 'Mirror')}
            <button type="button" onClick={() => setDraft(undefined)}>
              Cancel
            </button>
          </ButtonRow>
        </form>
      ) : (
        <ButtonRow>
          {zones.length > 0 && <CommandButton label="Swap sides" command={{ type: 'swap-zones' }} />}
          {zones.length > 0 && <CommandButton label="Clear zones" command={{ type: 'set-zones', zones: [] }} />}
        </ButtonRow>
      )}
    </section>
  );
}
