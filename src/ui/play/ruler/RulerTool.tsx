import { useState, type ReactNode } from 'react';
import { isStanding } from '../../../game/board/miniature';
import { MOST_LEGS, type Thing } from '../../../game/board/measuring';
import { TERRAIN_NAMES } from '../../../game/table/terrain';
import type { Point } from '../../../geometry/spaces';
import { now, pick, send } from '../../connection/engine';
import { Choice } from '../../widgets/Choice';
import { useKept } from '../../widgets/use-kept';
import { ButtonRow } from '../fields/Buttons';
import { Measurement } from '../panels/Notes';
import { ToolPanel } from '../tools/ToolPanel';
import { OnStage } from '../tools/ToolStage';
import { useHits } from '../tools/use-hits';
import { ownerIn, usePlay } from '../use-play';

const MEANINGS = [
  ['unit', 'Whole units'],
  ['model', 'Single models'],
  ['spot', 'Only spots'],
] as const;

/** Any two things, or a path through several, for either player. */
export function RulerTool(): ReactNode {
  const { measurement, rangesHidden, terrain } = usePlay(pick('measurement', 'rangesHidden', 'terrain'));
  const hits = useHits();
  const [meaning = 'unit', setMeaning] = useKept<(typeof MEANINGS)[number][0]>('what the ruler taps');
  const [onPath = false, setOnPath] = useKept<boolean>('ruler of several legs');
  // Taps can come faster than the engine's answers, so the ends that are not answered yet are kept here.
  const [pending, setPending] = useState<readonly Thing[]>();
  const ends = pending ?? measurement?.ends ?? [];
  if (rangesHidden) {
    return (
      <ToolPanel>
        <p className="note">Ranges are hidden by a house rule. Select a unit and declare its target.</p>
      </ToolPanel>
    );
  }

  const lay = (things: readonly Thing[]): void => {
    const [from, ...rest] = things;
    setPending(things);
    void send({ type: 'measure', from, via: rest.slice(0, -1), to: rest.at(-1) }).then(() =>
      setPending((newest) => (newest === things ? undefined : newest)),
    );
  };
  const thingAt = (point: Point, reach: number): Thing => {
    const here: Thing = { kind: 'spot', at: point };
    if (meaning === 'spot') return here;
    const model = hits.model(point, reach, isStanding)?.id;
    const unit = meaning === 'unit' ? ownerIn(now().play, model)?.id : undefined;
    if (model) return unit ? { kind: 'unit', id: unit } : { kind: 'model', id: model };
    const landmark = hits.landmark(point, reach);
    return landmark && landmark.kind !== 'terrain' ? landmark : here;
  };
  const goesOn = ends.length === 1 || (onPath && ends.length <= MOST_LEGS);
  const last = ends.at(-1);
  const piece = last?.kind === 'spot' ? hits.piece(last.at, 0.5, terrain) : undefined;

  return (
    <ToolPanel>
      <OnStage onTap={(point, reach) => lay([...(goesOn ? ends : []), thingAt(point, reach)])} />
      <Measurement />
      <p>
        {ends.length === 1 && measurement
          ? `From ${measurement.from}: now tap the other end.`
          : onPath && ends.length > 0
            ? 'Tap where the next leg ends.'
            : 'Tap two things: units, objectives, a table edge or any spot.'}
      </p>
      <ButtonRow>
        <button aria-pressed={onPath} onClick={() => setOnPath(!onPath)}>
          Several legs
        </button>
        {onPath && ends.length > 1 && <button onClick={() => lay(ends.slice(0, -1))}>Back a leg</button>}
        {piece && (
          <button onClick={() => lay([...ends.slice(0, -1), { kind: 'terrain', id: piece.id }])}>
            Use the edge of the {TERRAIN_NAMES[piece.kind]}
          </button>
        )}
      </ButtonRow>
      <Choice label="A tap on a model means" options={MEANINGS} value={meaning} onChange={setMeaning} />
    </ToolPanel>
  );
}
