import { useState } from 'react';
import type { Thing } from '../../game/measuring';
import { Choice } from '../widgets/Choice';
import { Measurement } from './Notes';
import { useHits } from './use-hits';
import { usePlay, type Tool } from './use-play';

/** Any two things, for either player, at any time. */
export function useRulerTool(): Tool {
  const play = usePlay();
  const hits = useHits();
  const [first, setFirst] = useState<Thing>();
  const [wholeUnits, setWholeUnits] = useState(true);
  const waiting = first && play.measurement && !play.measurement.to;

  const onTap: Tool['stage']['onTap'] = (point, reach) => {
    const model = hits.model(point, reach, ({ state }) => state !== 'missing')?.id;
    const unit = wholeUnits ? play.unitOfModel(model)?.id : undefined;
    const miniature: Thing | undefined = unit
      ? { kind: 'unit', id: unit }
      : model
        ? { kind: 'model', id: model }
        : undefined;
    const thing = miniature ?? hits.landmark(point, reach) ?? { kind: 'spot', at: point };
    setFirst(waiting ? undefined : thing);
    void play.send(waiting ? { type: 'measure', from: first, to: thing } : { type: 'measure', from: thing });
  };

  return {
    stage: { onTap },
    panel: (
      <>
        <Measurement />
        <p>
          {waiting
            ? `From ${play.measurement.from}: now tap the other end.`
            : 'Tap two things: units, objectives, terrain, a table edge or any spot.'}
        </p>
        <Choice
          label="A tap on a model means"
          options={[
            [true, 'Whole units'],
            [false, 'Single models'],
          ]}
          value={wholeUnits}
          onChange={setWholeUnits}
        />
      </>
    ),
  };
}
