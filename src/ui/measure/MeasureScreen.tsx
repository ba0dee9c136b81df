import { useMemo, useState, type ReactNode } from 'react';
import { isStanding } from '../../game/board/miniature';
import { FLAW_WORDS } from '../../game/board/flaw';
import { plural } from '../../game/words/wording';
import { distanceBetween, gapBetween } from '../../geometry/distance';
import { describeFootprint, spot } from '../../geometry/footprint';
import { edgeOf, lengthText, limitText, reaches } from '../../geometry/tape';
import { rangesFrom, type Range } from '../../overlay/measure';
import type { Shape } from '../../overlay/shapes';
import { pick, send, useTable } from '../connection/engine';
import { nearestWithin } from '../play/tools/use-hits';
import { usePlay } from '../play/use-play';
import { Stage } from '../stage/Stage';
import { Choice } from '../widgets/Choice';
import { useShortcut } from '../widgets/shortcuts';

const RINGS = [6, 12, 18, 24, 36];
const MOST_LISTED = 60;

function RangeRow({ range, ring, onPoint }: { range: Range; ring: number; onPoint(id?: string): void }): ReactNode {
  const tape = usePlay(({ ruleset }) => ruleset.tape);
  const { model, distance, uncertainty } = range;
  const from = useTable(({ models, measuring }) => models.find(({ id }) => id === measuring.from));
  const flaw = model.flaw ?? from?.flaw;
  const caveat = flaw ? FLAW_WORDS[flaw].name : (model.doubtful ?? from?.doubtful) && 'unsure';
  const tooClose = Math.abs(distance - edgeOf(tape, ring)) <= uncertainty;
  return (
    <li
      data-model={model.id}
      onPointerEnter={() => onPoint(model.id)}
      onPointerLeave={({ pointerType }) => pointerType === 'mouse' && onPoint()}
    >
      <b className={reaches(tape, distance, ring) ? 'within' : undefined}>{lengthText(tape, distance, uncertainty)}</b>
      <span>
        {describeFootprint(model.footprint)}
        {caveat ? (
          <small className="close-call"> {caveat}</small>
        ) : (
          model.state === 'covered' && <small> covered</small>
        )}
        {tooClose && <small className="close-call"> too close to call</small>}
      </span>
      <span className="muted">
        {distance.toFixed(2)} ±{uncertainty.toFixed(2)}
        {tape.centimetres && ' in'}
      </span>
    </li>
  );
}

/** The tape measure: tap a base and see the range to every other. It needs no armies, and measures as the game's rules do. */
export function MeasureScreen(): ReactNode {
  const { models, measuring, view } = useTable(pick('models', 'measuring', 'view'));
  const tape = usePlay(({ ruleset }) => ruleset.tape);
  const [pointed, setPointed] = useState<string>();
  const standing = useMemo(() => models.filter(isStanding), [models]);
  const from = view === 'live' ? standing.find(({ id }) => id === measuring.from) : undefined;
  const ranges = useMemo(() => (from ? rangesFrom(tape, from, standing) : []), [tape, from, standing]);
  const { ring } = measuring;
  const stepRing = (by: number): void => void send({ type: 'step-ring', by });
  const measureFrom = (model?: string): void => void send({ type: 'measure-from', model });
  useShortcut('+', 'Larger ring', () => stepRing(1));
  useShortcut('-', 'Smaller ring', () => stepRing(-1));
  useShortcut('Escape', 'Clear the ranges', () => measureFrom());

  const pointedLine = useMemo((): Shape[] => {
    const to = standing.find(({ id }) => id === pointed);
    const gap = from && to && gapBetween(from.footprint, to.footprint);
    return gap ? [{ kind: 'line', points: [gap.from, gap.to], tone: 'yellow', width: 0.08 }] : [];
  }, [from, pointed, standing]);
  const lifted = view === 'live' && !from && models.some(({ id }) => id === measuring.from);

  return (
    <div className="screen">
      <Stage
        shapes={pointedLine}
        onTap={(point, reach) =>
          measureFrom(nearestWithin(standing, reach, ({ footprint }) => distanceBetween(footprint, spot(point)))?.id)
        }
      />
      <aside className="panel">
        <div className="panel-body">
          <div className="row spread">
            <h2>Range ring</h2>
            <div className="row">
              <button aria-label="Smaller ring" onClick={() => stepRing(-1)}>
                −
              </button>
              <output className="figure" aria-label="Ring">
                {limitText(tape, ring)}
              </output>
              <button aria-label="Larger ring" onClick={() => stepRing(1)}>
                +
              </button>
            </div>
          </div>
          <Choice
            label="Usual ranges"
            options={RINGS.map((inches) => [inches, limitText(tape, inches)] as const)}
            value={ring}
            onChange={(inches) => void send({ type: 'set-ring', inches })}
          />
          {from ? (
            <>
              <h2>
                {ranges.filter(({ distance }) => reaches(tape, distance, ring)).length} of {ranges.length} within{' '}
                {limitText(tape, ring)}
              </h2>
              <p className="muted">
                Edge to edge
                {tape.roundsDown &&
                  (tape.centimetres ? '; the ring allows for rounding down to whole inches' : ', rounded down')}
                . Anything that the ring touches is within {limitText(tape, ring)}.
              </p>
              <ol className="ranges" aria-label="Ranges">
                {ranges.slice(0, MOST_LISTED).map((range) => (
                  <RangeRow key={range.model.id} range={range} ring={ring} onPoint={setPointed} />
                ))}
              </ol>
            </>
          ) : (
            <p className="note step" role="status">
              <b>{lifted ? 'That model is off the table.' : `${plural(standing.length, 'model')} on the table.`}</b>
              {lifted ? 'Its ranges return when it is set down.' : 'Tap a base to see the range to every other.'}
              {!lifted && <small>To add, move or remove one that the camera got wrong, go to Play.</small>}
            </p>
          )}
        </div>
      </aside>
    </div>
  );
}
