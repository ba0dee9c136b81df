import { useMemo, type ReactNode } from 'react';
import { describeBase } from '../../../game/army/base';
import { rolesOf } from '../../../game/army/loadout';
import type { Miniature } from '../../../game/board/miniature';
import type { ModelId, UnitId } from '../../../game/ids';
import { clusterAround, suggestClusters } from '../../../game/units/clusters';
import { askAbout, characterOf } from '../../../game/units/roles';
import { capitalised, plural } from '../../../game/words/wording';
import type { Point } from '../../../geometry/spaces';
import { envelopeOf } from '../../../overlay/play/outlines';
import type { Shape } from '../../../overlay/shapes';
import type { UnitView } from '../../../play/screens/play-state';
import { now, send, useTable } from '../../connection/engine';
import { Choice } from '../../widgets/Choice';
import { DialogButton } from '../../widgets/DialogButton';
import { showToast } from '../../widgets/Toasts';
import { useKept } from '../../widgets/use-kept';
import { ButtonRow, CommandButton } from '../fields/Buttons';
import { OnStage } from '../tools/ToolStage';
import { useLasso } from '../tools/use-drag';
import { useHits } from '../tools/use-hits';
import { isDeployed, ownerIn, usePlay } from '../use-play';
import { FOLLOWING, type DeployStep, type Intent } from './deployment';
import { roleCommand } from './roles';
import { UnitDialog } from './UnitDialog';

/** What the tool gives each of its steps. */
export interface Deploying {
  readonly intent: Intent;
  /** The models that are in no unit. */
  readonly strays: readonly Miniature[];
  go(intent: Intent): void;
  /** Goes on to the next unit, and says whether this one is passed over from now on. */
  leave(unit: UnitId, how: 'placed' | 'skipped'): void;
}

type StepProps<Kind> = Extract<DeployStep, { kind: Kind }> & { readonly tool: Deploying };

const usePointer = (): string => usePlay(({ ruleset }) => (ruleset.usesLeaders ? 'the leader' : 'a model'));

function useEnvelope({ models: ids }: UnitView): Shape[] {
  const [models, hits] = [useTable(({ models }) => models.filter(({ id }) => ids.includes(id))), useHits()];
  return envelopeOf(models.map(hits.apparent), 0.35, { tone: 'yellow', width: 0.12 });
}

function UnitButtons({ unit, tool }: { unit: UnitView; tool: Deploying }): ReactNode {
  const usesLeaders = usePlay(({ ruleset }) => ruleset.usesLeaders);
  return (
    <>
      {isDeployed(unit) && usesLeaders && (
        <button onClick={() => tool.go({ kind: 'naming', unit: unit.id })}>Leader</button>
      )}
      {(isDeployed(unit) ? rolesOf(unit.profile) : []).map((role) => (
        <button key={role.kind + role.name} onClick={() => tool.go({ kind: 'naming', unit: unit.id, role })}>
          {role.name}
        </button>
      ))}
      <DialogButton label="Profile…">{(close) => <UnitDialog unit={unit} onClose={close} />}</DialogButton>
      <CommandButton label="Remove unit" command={{ type: 'remove-unit', unit: unit.id }} />
    </>
  );
}

interface GatheringProps {
  readonly tool: Deploying;
  readonly size?: number;
  onGathered(models: ModelId[], leader?: ModelId): void;
}

/** A tap on a stray gathers its cluster, and a tap on a unit chooses that. */
function Gathering({ tool: { strays, go }, size, onGathered }: GatheringProps): ReactNode {
  const [hits, coherency] = [useHits(), usePlay((play) => play.coherency)];
  const suggestions = useMemo(
    () =>
      suggestClusters(strays, coherency).flatMap((ids) => {
        const bases = strays.filter(({ id }) => ids.includes(id)).map(hits.apparent);
        return envelopeOf(bases, 0.45, { tone: 'yellow', width: 0.07, dashed: true });
      }),
    [strays, coherency, hits],
  );
  const { shapes, onDrag } = useLasso((caught) => {
    // A loose loop must not steal from the unit next door.
    const free = caught.filter((id) => !ownerIn(now().play, id));
    if (free.length > 0) onGathered(free);
  });
  const onTap = (point: Point, reach: number): void => {
    const model = hits.model(point, reach)?.id;
    const owner = ownerIn(now().play, model);
    if (owner) go({ kind: 'unit', unit: owner.id });
    else if (model) onGathered(clusterAround(strays, model, coherency, size), model);
  };
  return <OnStage shapes={[...suggestions, ...shapes]} onTap={onTap} onDrag={onDrag} />;
}

function howToPlace({ profile, uncounted }: UnitView, pointer: string): string {
  const [{ name, size, base }, character] = [profile, characterOf(profile)];
  if (uncounted) return `Tap ${pointer} of ${name}, or lasso the unit. The camera counts its models.`;
  if (character) return `Tap ${character.name}, who is with ${name} (${plural(size, 'model')} in all).`;
  const looks = [plural(size, 'model'), base && describeBase(base)].filter(Boolean).join(', ');
  return size === 1 ? `Tap ${name} (${looks}).` : `Tap ${pointer} of ${name} (${looks}), or lasso the unit.`;
}

export function Placing({ unit, tool }: StepProps<'place'>): ReactNode {
  const pointer = usePointer();
  const place = (models: ModelId[], leader?: ModelId): void => {
    tool.leave(unit.id, 'placed');
    void send({ type: 'assign', unit: unit.id, models, leader });
  };
  return (
    <>
      <Gathering tool={tool} size={unit.uncounted ? undefined : unit.profile.size} onGathered={place} />
      <p>{howToPlace(unit, pointer)}</p>
      <ButtonRow>
        <button onClick={() => tool.leave(unit.id, 'skipped')}>Keep in reserve</button>
        {'unit' in tool.intent && <UnitButtons unit={unit} tool={tool} />}
      </ButtonRow>
    </>
  );
}

/** Makes units that are in no army. */
export function Creating({ tool, onPlay }: { tool: Deploying; onPlay(): void }): ReactNode {
  const pointer = usePointer();
  const { sides, anyAsking, anyDeployed } = usePlay(({ sides, units }) => ({
    sides: sides.map(({ name }) => name),
    anyAsking: units.some(({ asking }) => asking.length > 0),
    anyDeployed: units.some(isDeployed),
  }));
  const [chosen, setSide] = useKept('side of a new unit');
  const side = sides.find((name) => name === chosen) ?? sides[0]!;
  const strays = tool.strays.length;
  return (
    <>
      <Gathering
        tool={tool}
        onGathered={(models, leader) => void send({ type: 'create-unit', side, models, leader })}
      />
      <p>
        {strays === 0
          ? 'Every model on the table is in a unit.'
          : `${plural(strays, 'model')} in no unit. To make a unit without an army list, choose its side, then tap ${pointer} of a dashed group or lasso its models.`}
      </p>
      {strays > 0 && (
        <Choice label="Side" options={sides.map((name) => [name, capitalised(name)])} value={side} onChange={setSide} />
      )}
      <ButtonRow>
        {anyAsking && <button onClick={() => tool.go({ kind: 'special-models' })}>Point out special models</button>}
        {anyDeployed && (
          <button className="primary" onClick={onPlay}>
            Play
          </button>
        )}
      </ButtonRow>
    </>
  );
}

/** The next tap names the model that has the role, or without one the leader. */
export function Naming({ unit, role, tool: { intent, go, leave } }: StepProps<'name'>): ReactNode {
  const [hits, envelope] = [useHits(), useEnvelope(unit)];
  const request = role ? `${askAbout(role, unit.profile.name)}.` : `Tap the leader of ${unit.profile.name}.`;
  const { shapes, onDrag } = useLasso(() => showToast(request));
  const onTap = (point: Point, reach: number): void => {
    const model = hits.model(point, reach, ({ id }) => unit.models.includes(id))?.id;
    if (!model) return showToast(request);
    if (intent.kind === 'naming') go({ kind: 'unit', unit: unit.id });
    void send(role ? roleCommand(unit, model, role) : { type: 'set-leader', model });
  };
  const skip = (): void => {
    if (intent.kind === 'naming') go(FOLLOWING);
    else if (role) void send({ type: 'skip-role', unit: unit.id, name: role.name });
    else leave(unit.id, 'skipped');
  };
  return (
    <>
      <OnStage shapes={[...envelope, ...shapes]} onTap={onTap} onDrag={onDrag} />
      <p>{request}</p>
      <ButtonRow>
        <button onClick={skip}>Skip</button>
        {role && intent.kind === 'special-models' && <button onClick={() => go(FOLLOWING)}>Later</button>}
      </ButtonRow>
    </>
  );
}

export function Editing({ unit, tool }: StepProps<'edit'>): ReactNode {
  const [hits, envelope] = [useHits(), useEnvelope(unit)];
  const assign = (models: ModelId[]): void => void send({ type: 'assign', unit: unit.id, models });
  const { shapes, onDrag } = useLasso(assign);
  const onTap = (point: Point, reach: number): void => {
    const model = hits.model(point, reach)?.id;
    if (model && unit.models.includes(model)) void send({ type: 'unassign', models: [model] });
    else if (model) assign([model]);
  };
  return (
    <>
      <OnStage shapes={[...envelope, ...shapes]} onTap={onTap} onDrag={onDrag} />
      <p>{`${unit.profile.name}: tap a model to add it or take it out, or lasso several.`}</p>
      <ButtonRow>
        <UnitButtons unit={unit} tool={tool} />
        <button className="primary" onClick={() => tool.go(FOLLOWING)}>
          Done
        </button>
      </ButtonRow>
    </>
  );
}
