import { useEffect, useRef, type ReactNode } from 'react';
import type { ModelId, UnitId } from '../../../game/ids';
import { polygonContains } from '../../../geometry/polygon';
import { tableCorners, type Point } from '../../../geometry/spaces';
import { apart } from '../../../geometry/vector';
import { SPOT_RADIUS } from '../../../overlay/play/aid-layers';
import type { Question, UnitView } from '../../../play/screens/play-state';
import { now, send } from '../../connection/engine';
import { showToast } from '../../widgets/Toasts';
import { OnStage } from '../tools/ToolStage';
import { useLasso } from '../tools/use-drag';
import { nearestWithin, useHits } from '../tools/use-hits';
import { ownerIn, unitIn } from '../use-play';

/** A tap off the units answers a question by its spot, measures from the selected unit to a landmark, or deselects. */
function useUnitTaps(onUnit: (unit: UnitView, model: ModelId) => void): (point: Point, reach: number) => void {
  const hits = useHits();
  return (point, reach) => {
    const { play } = now();
    const modelWithin = (inches: number) => hits.model(point, inches, ({ id }) => ownerIn(play, id) !== undefined);
    const spots = [...play.questions, ...play.guesses].flatMap((question) => question.spots ?? []);
    const spot = nearestWithin(spots, Math.max(reach, SPOT_RADIUS), ({ at }) => apart(at, point));
    if (spot && !modelWithin(0)) return void send(spot.command);
    const model = modelWithin(reach)?.id;
    if (model) return onUnit(ownerIn(play, model)!, model);
    const [id, to] = [play.selection?.unit, hits.landmark(point, reach)];
    void send(id && to ? { type: 'measure', from: { kind: 'unit', id }, to } : { type: 'select' });
  };
}

/** `onSelect` hears of this screen's own taps, and not of a unit that a hand or another screen selects. */
export function Selecting({ onSelect }: { onSelect?(): void }): ReactNode {
  const onTap = useUnitTaps(({ id }) => {
    onSelect?.();
    void send({ type: 'select', unit: id });
  });
  return <OnStage onTap={onTap} />;
}

/** Taps and loops choose the models of the selected unit that fire next. Leaving this state lets them all fire again. */
export function Splitting({ shooter }: { shooter: UnitId }): ReactNode {
  // Taps can come faster than the engine's answers.
  const unanswered = useRef<ModelId[]>(undefined);
  useEffect(
    () => () => {
      const { selection } = now().play;
      if (selection?.unit === shooter && (unanswered.current ?? selection.picked).length > 0)
        void send({ type: 'pick', models: [] });
    },
    [shooter],
  );
  const pick = async (wanted: readonly ModelId[]): Promise<void> => {
    const { play } = now();
    const models = wanted.filter((id) => ownerIn(play, id)?.id === shooter && !play.selection?.spent.includes(id));
    unanswered.current = models;
    await send({ type: 'pick', models });
    if (unanswered.current === models) unanswered.current = undefined;
  };
  const onTap = useUnitTaps((unit, model) => {
    const { play } = now();
    if (unit.side !== unitIn(play, shooter)?.side) return void send({ type: 'focus', target: unit.id });
    if (unit.id !== shooter) return void send({ type: 'select', unit: unit.id });
    const picked = unanswered.current ?? play.selection?.picked ?? [];
    void pick(picked.includes(model) ? picked.filter((id) => id !== model) : [...picked, model]);
  });
  return <OnStage onTap={onTap} {...useLasso(pick)} />;
}

/** The next tap answers the question. */
export function PointingOut({ question, onDone }: { question: Question; onDone(): void }): ReactNode {
  const hits = useHits();
  const { models, locates, gives } = question;
  const onTap = (point: Point, reach: number): void => {
    if (locates) {
      if (!polygonContains(tableCorners(now().table!), point)) return showToast('Tap on the table, or press Cancel.');
      onDone();
      return void send({ type: 'move-model', model: locates, to: point });
    }
    const model = hits.model(point, reach, ({ id }) => models.includes(id))?.id;
    if (!model) return showToast(`Tap one of the ${gives ? 'unit’s' : 'ringed'} models, or press Cancel.`);
    onDone();
    if (gives?.group) return void send({ type: 'set-group', model, group: gives.group });
    if (gives) return void send({ type: 'arm', model, weapon: gives.weapon });
    const told = `That model now leads ${ownerIn(now().play, model)!.profile.name}.`;
    void send({ type: 'set-leader', model }).then((done) => done && showToast(told));
  };
  return <OnStage onTap={onTap} />;
}
