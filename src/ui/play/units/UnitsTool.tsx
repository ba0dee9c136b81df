import { useMemo, useState, type ReactNode } from 'react';
import type { UnitId } from '../../../game/ids';
import { isHost, pick, send, useTable } from '../../connection/engine';
import { Oddities } from '../../lists/Oddities';
import { UnitNeeds } from '../../lists/UnitNeeds';
import { Choice } from '../../widgets/Choice';
import { useKept } from '../../widgets/use-kept';
import type { Page } from '../pages';
import { TerrainOffer } from '../panels/Notes';
import { ToolPanel } from '../tools/ToolPanel';
import { isDeployed, usePlay } from '../use-play';
import { deployStep, FOLLOWING } from './deployment';
import { LargeBases } from './LargeBases';
import { Roster } from './Roster';
import { Creating, Editing, Naming, Placing, type Deploying } from './steps';

function RulesetChoice(): ReactNode {
  const { ruleset, rulesets } = usePlay(pick('ruleset', 'rulesets'));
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

export function UnitsTool({ goTo }: { goTo(page: Page): void }): ReactNode {
  const { game, units } = usePlay(pick('game', 'units'));
  const models = useTable((state) => state.models);
  const [intent, go] = useState(FOLLOWING);
  const [skipped = [], setSkipped] = useKept<UnitId[]>(`units skipped in ${game}`);
  const step = usePlay((play) => deployStep(play, intent, skipped));
  const strays = useMemo(() => {
    const assigned = new Set(units.flatMap((unit) => unit.models));
    return models.filter(({ id }) => !assigned.has(id));
  }, [models, units]);
  const leave: Deploying['leave'] = (unit, how) => {
    setSkipped(how === 'skipped' ? [...skipped, unit] : skipped.filter((id) => id !== unit));
    go(FOLLOWING);
  };
  const tool = { intent, strays, go, leave };
  const choose = (unit: UnitId): void => go({ kind: 'unit', unit });
  const choosingArmies = isHost && !units.some(isDeployed);
  const roster = <Roster current={step.unit?.id} onChoose={choose} />;
  return (
    <ToolPanel>
      <TerrainOffer onReview={() => goTo('table')} />
      {choosingArmies && <RulesetChoice />}
      {choosingArmies && roster}
      <section
        className={`note warn play-note ${choosingArmies && step.kind === 'place' ? 'list-step' : ''}`}
        aria-label="Next step"
      >
        {step.kind === 'place' && <Placing {...step} tool={tool} />}
        {step.kind === 'name' && <Naming {...step} tool={tool} />}
        {step.kind === 'edit' && <Editing {...step} tool={tool} />}
        {step.kind === 'new' && <Creating tool={tool} onPlay={() => goTo('verdicts')} />}
      </section>
      <LargeBases />
      {step.kind === 'edit' && <UnitNeeds unit={step.unit} />}
      <Oddities onMend={choose} />
      {!choosingArmies && roster}
      {step.kind !== 'new' && strays.length > 0 && (
        <button onClick={() => go({ kind: 'new-unit' })}>New unit, from no army</button>
      )}
    </ToolPanel>
  );
}
