import { useMemo, useState, type ReactNode } from 'react';
import { describeBase } from '../../../game/army/base';
import { clusterAround, suggestClusters } from '../../../game/units/clusters';
import type { ModelId } from '../../../game/ids';
import { rolesOf } from '../../../game/army/loadout';
import { askAbout, characterOf } from '../../../game/units/roles';
import { capitalised, plural } from '../../../game/words/wording';
import { envelopeOf } from '../../../overlay/play/outlines';
import type { PlayCommand } from '../../../protocol/play';
import type { UnitView } from '../../../protocol/play-state';
import { useTable } from '../../connection/context';
import { UnitNeeds } from '../../lists/UnitNeeds';
import { useOddities } from '../../lists/use-oddities';
import { Choice } from '../../widgets/Choice';
import { showToast } from '../../widgets/Toasts';
import { ButtonRow, CommandButton } from '../fields/Buttons';
import { deployStep, type Deploying, type DeployStep } from './deployment';
import { TerrainOffer } from '../panels/Notes';
import { roleCommand } from './roles';
import { Roster } from './Roster';
import { UnitDialog } from './UnitDialog';
import { useHits } from '../tools/use-hits';
import { useLasso } from '../tools/use-lasso';
import { usePlay, type Tool } from '../use-play';

function instructionFor(step: DeployStep, usesLeaders: boolean, strays: number): string {
  const pointer = usesLeaders ? 'the leader' : 'a model';
  if (step.kind === 'new') {
    if (strays === 0) return 'Every model on the table is in a unit.';
    return `${plural(strays, 'model')} in no unit. To make a unit without an army list, choose its side, then tap ${pointer} of a dashed group or lasso its models.`;
  }
  const { name, size, base } = step.unit.profile;
  if (step.kind === 'role') return `${askAbout(step.role, name)}.`;
  if (step.kind === 'leader') return `Tap the leader of ${name}.`;
  if (step.kind === 'edit') return `${name}: tap a model to add it or take it out, or lasso several.`;
  if (step.unit.uncounted) return `Tap ${pointer} of ${name}, or lasso the unit. The camera counts its models.`;
  const character = characterOf(step.unit.profile);
  if (character) return `Tap ${character.name}, who is with ${name} (${plural(size, 'model')} in all).`;
  const looks = [plural(size, 'model'), base && describeBase(base)].filter(Boolean).join(', ');
  return size === 1 ? `Tap ${name} (${looks}).` : `Tap ${pointer} of ${name} (${looks}), or lasso the unit.`;
}

function UnitEditing({ unit, onName }: { unit: UnitView; onName(naming: Deploying['naming']): void }): ReactNode {
  const { ruleset } = usePlay();
  const [editing, setEditing] = useState(false);
  const deployed = unit.models.length > 0;
  return (
    <>
      {deployed && ruleset.usesLeaders && <button onClick={() => onName(true)}>Leader</button>}
      {(deployed ? rolesOf(unit.profile) : []).map((role) => (
        <button key={role.kind + role.name} onClick={() => onName(role)}>
          {role.name}
        </button>
      ))}
      <button onClick={() => setEditing(true)}>Profile…</button>
      <CommandButton label="Remove unit" command={{ type: 'remove-unit', unit: unit.id }} />
      {editing && <UnitDialog unit={unit} onClose={() => setEditing(false)} />}
    </>
  );
}

function RulesetChoice(): ReactNode {
  const { ruleset, rulesets, send } = usePlay();
  return (
    <div className="list-rulesets">
      <Choice
        label="Rules"
        options={rulesets.map(({ id, name }) => [id, name])}
        value={ruleset.id}
        onChange={(id) =>
          void (id !== ruleset.id && send({ type: 'new-game', ruleset: id, keepTable: true, keepPhones: true }))
        }
      />
    </div>
  );
}

export function useUnitsTool(active: boolean, goTo: (tab: 'shoot' | 'fix') => void): Tool {
  const play = usePlay();
  const { models } = useTable();
  const hits = useHits();
  const [deploying, setDeploying] = useState<Deploying>({ skipped: [] });
  const [chosenSide, setSide] = useState<string>();
  const side = play.sides.find(({ name }) => name === chosenSide)?.name ?? play.sides[0]!.name;
  const step = deployStep(play, deploying);
  const go = (next: Partial<Deploying>): void => setDeploying({ skipped: deploying.skipped, ...next });
  const oddities = useOddities(active, (chosen) => go({ chosen }));

  const { units, coherency } = play;
  const strays = useMemo(() => {
    const assigned = new Set(units.flatMap((unit) => unit.models));
    return models.filter(({ id }) => !assigned.has(id));
  }, [models, units]);
  const clusters = useMemo(() => (active ? suggestClusters(strays, coherency) : []), [active, strays, coherency]);
  const footprintsOf = (ids: readonly ModelId[]) => models.filter(({ id }) => ids.includes(id)).map(hits.apparent);

  const place = (ids: ModelId[], leader?: ModelId): void => {
    const command: PlayCommand = step.unit
      ? { type: 'assign', unit: step.unit.id, models: ids, leader }
      : { type: 'create-unit', side, models: ids, leader };
    if (step.kind !== 'edit')
      go({
        skipped: deploying.skipped.filter((id) => id !== step.unit?.id),
        chosen: step.unit ? undefined : deploying.chosen,
      });
    void play.send(command);
  };

  const lasso = useLasso((caught) => {
    // A loose loop must not steal from the unit next door, unless that is what the player is editing for.
    const ids = step.kind === 'edit' ? caught : caught.filter((id) => !play.unitOfModel(id));
    if (step.kind === 'leader' || step.kind === 'role') showToast(instructionFor(step, true, 0));
    else if (ids.length > 0) place(ids);
  });

  const onTap: Tool['stage']['onTap'] = (point, reach) => {
    if (step.kind === 'leader' || step.kind === 'role') {
      const model = hits.model(point, reach, ({ id }) => step.unit.models.includes(id))?.id;
      if (!model) return showToast(instructionFor(step, true, 0));
      setDeploying({ ...deploying, naming: undefined });
      if (step.kind !== 'role') return void play.send({ type: 'set-leader', model });
      return void play.send(roleCommand(step.unit, model, step.role));
    }
    const model = hits.model(point, reach)?.id;
    const owner = play.unitOfModel(model);
    if (!model) return;
    if (step.kind === 'edit')
      return owner === step.unit ? void play.send({ type: 'unassign', models: [model] }) : place([model]);
    if (owner) return go({ chosen: owner.id });
    place(clusterAround(strays, model, coherency, step.unit?.uncounted ? undefined : step.unit?.profile.size), model);
  };

  const skip = (): void => {
    if (deploying.naming || !step.unit) go({});
    else if (step.kind === 'role') void play.send({ type: 'skip-role', unit: step.unit.id, name: step.role.name });
    else go({ skipped: [...deploying.skipped, step.unit.id] });
  };

  const suggesting = step.kind === 'place' || step.kind === 'new';
  const shapes = !active
    ? []
    : [
        ...(suggesting ? clusters : []).flatMap((ids) =>
          envelopeOf(footprintsOf(ids), 0.45, { tone: 'yellow', width: 0.07, dashed: true }),
        ),
        ...envelopeOf(footprintsOf(step.unit?.models ?? []), 0.35, { tone: 'yellow', width: 0.12 }),
        ...lasso.shapes,
      ];
  const anyDeployed = units.some((unit) => unit.models.length > 0);
  const choosingArmies = play.isHost && !anyDeployed;
  const roster = <Roster current={step.unit?.id} onChoose={(chosen) => go({ chosen })} />;

  return {
    stage: { shapes, onTap, onDrag: lasso.onDrag },
    panel: (
      <>
        <TerrainOffer onReview={() => goTo('fix')} />
        {choosingArmies && <RulesetChoice />}
        {choosingArmies && roster}
        <section
          className={`note warn play-note ${choosingArmies && step.kind === 'place' ? 'list-step' : ''}`}
          aria-label="Next step"
        >
          <p>{instructionFor(step, play.ruleset.usesLeaders, strays.length)}</p>
          {step.kind === 'new' && strays.length > 0 && (
            <Choice
              label="Side"
              options={play.sides.map(({ name }) => [name, capitalised(name)])}
              value={side}
              onChange={setSide}
            />
          )}
          <ButtonRow>
            {(step.kind === 'leader' || step.kind === 'role') && <button onClick={skip}>Skip</button>}
            {step.kind === 'place' && (
              <button onClick={() => go({ skipped: [...deploying.skipped, step.unit.id] })}>Keep in reserve</button>
            )}
            {(step.kind === 'edit' || (step.kind === 'place' && deploying.chosen)) && (
              <UnitEditing unit={step.unit} onName={(naming) => go({ chosen: step.unit.id, naming })} />
            )}
            {step.kind === 'edit' && (
              <button className="primary" onClick={() => go({})}>
                Done
              </button>
            )}
            {step.kind === 'new' && units.some(({ asking }) => asking.length > 0) && (
              <button onClick={() => go({ thorough: true })}>Point out special models</button>
            )}
            {step.kind === 'role' && deploying.thorough && <button onClick={() => go({})}>Later</button>}
            {step.kind === 'new' && anyDeployed && (
              <button className="primary" onClick={() => goTo('shoot')}>
                Play
              </button>
            )}
          </ButtonRow>
        </section>
        {step.kind === 'edit' && <UnitNeeds unit={step.unit} />}
        {oddities}
        {!choosingArmies && roster}
        {step.kind !== 'new' && strays.length > 0 && (
          <button onClick={() => go({ chosen: null })}>New unit, from no army</button>
        )}
      </>
    ),
  };
}
