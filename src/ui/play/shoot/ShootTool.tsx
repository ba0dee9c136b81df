import { useState, type ReactNode } from 'react';
import type { ModelId } from '../../../game/ids';
import type { Miniature } from '../../../game/board/miniature';
import { describeWeapons } from '../../../game/army/weapon-text';
import { folded, plural } from '../../../game/words/wording';
import { polygonContains } from '../../../geometry/polygon';
import { tableCorners } from '../../../geometry/spaces';
import { apart } from '../../../geometry/vector';
import { SPOT_RADIUS } from '../../../overlay/play/aid-layers';
import type { PlayState, SelectionView, UnitView } from '../../../protocol/play-state';
import { useTable } from '../../connection/context';
import { UnitNeeds } from '../../lists/UnitNeeds';
import { showToast } from '../../widgets/Toasts';
import { ButtonRow, Buttons } from '../fields/Buttons';
import { Measurement, TerrainOffer } from '../panels/Notes';
import { Guesses, Questions, usePointing, type Pointing } from './Questions';
import { Scoreboard } from '../panels/Scoreboard';
import { Target } from './Target';
import { nearestWithin, useHits } from '../tools/use-hits';
import { useLasso } from '../tools/use-lasso';
import { toned, usePlay, type Tool } from '../use-play';

function UnitPicker({ pointing, onSetUp }: { pointing: Pointing; onSetUp(): void }): ReactNode {
  const { units, sides, ruleset, send } = usePlay();
  const deployed = units.filter(({ models }) => models.length > 0);
  const isAway = ({ models, waiting, losses }: UnitView): boolean =>
    models.length === 0 && (waiting > 0 || losses === 0);
  const listed = ruleset.regroups ? [...deployed, ...units.filter(isAway)] : deployed;
  if (deployed.length === 0) {
    return (
      <>
        <p>No units are on the table yet.</p>
        <button className="primary" onClick={onSetUp}>
          Make units
        </button>
      </>
    );
  }
  return (
    <>
      <p className="muted">Tap a unit, on the table or here, to see who it can shoot.</p>
      {sides.map(({ name }) => (
        <ButtonRow key={name}>
          {listed
            .filter(({ side }) => side.toLowerCase() === name.toLowerCase())
            .map(({ id, tone, profile, models, aboard, activated }) => (
              <button
                key={id}
                className="play-unit"
                style={toned(tone)}
                data-resting={activated ?? models.length === 0}
                onClick={() => void send({ type: 'select', unit: id })}
              >
                {profile.name}
                {models.length === 0 && <small> {aboard ? 'aboard' : 'in reserve'}</small>}
                {activated && <small> done</small>}
              </button>
            ))}
        </ButtonRow>
      ))}
      <Guesses pointing={pointing} />
      <Scoreboard />
    </>
  );
}

function summaryOf(
  { models, profile: { stats, rules, game } }: UnitView,
  { weapons }: SelectionView,
  { statistics, specialRules }: PlayState['ruleset'],
): string {
  // A list builder gives dozens of keywords, which would push the targets off a phone's screen.
  const guns = weapons.filter(({ range }) => range).map(({ rules, ...weapon }) => weapon);
  const hasEffect = (rule: string): boolean => specialRules.some((known) => folded(rule).startsWith(folded(known)));
  const parts = [
    plural(models.length, 'model'),
    describeWeapons(game ? guns : weapons),
    ...statistics.map(({ key, short }) => stats?.[key] !== undefined && `${short} ${stats[key]}`),
    ...(game ? rules.filter(hasEffect) : rules),
  ];
  return parts.filter(Boolean).join(' · ');
}

interface ShooterProps {
  readonly selection: SelectionView;
  readonly splitting: boolean;
  readonly pointing: Pointing;
  onSplit(on: boolean): void;
  onPointOut(): void;
}

function Shooter({ selection, splitting, pointing, onSplit, onPointOut }: ShooterProps): ReactNode {
  const play = usePlay();
  const [more, setMore] = useState(false);
  const unit = play.unit(selection.unit)!;
  const rare = selection.buttons.filter(({ weight }) => weight === 'rare');
  return (
    <>
      <header className="play-shooter" style={toned(unit.tone)}>
        <div>
          <h2>{unit.profile.name}</h2>
          <small className="muted">{summaryOf(unit, selection, play.ruleset)}</small>
          {selection.status && <small className="play-status">{selection.status}</small>}
        </div>
        <button className="quiet" aria-label="Deselect" onClick={() => void play.send({ type: 'select' })}>
          ✕
        </button>
      </header>
      <UnitNeeds unit={unit} onPointOut={onPointOut} />
      <div className="play-unit-controls">
        <Buttons buttons={selection.buttons.filter(({ weight }) => weight !== 'rare')}>
          {play.ruleset.splitsFire && unit.models.length > 1 && (
            <button aria-pressed={splitting} onClick={() => onSplit(!splitting)}>
              Split fire
            </button>
          )}
          {rare.length > 0 && (
            <button aria-expanded={more} onClick={() => setMore(!more)}>
              {more ? 'Less' : 'More…'}
            </button>
          )}
        </Buttons>
      </div>
      {more && <Buttons buttons={rare} />}
      <Guesses unit={unit.id} pointing={pointing} />
      {splitting && (
        <p className="note">Tap or lasso the models that fire next ({selection.picked.length} chosen), then Fire.</p>
      )}
      {play.live && !play.rangesHidden && selection.targets.length === 0 && (
        <p className="muted">There is no enemy to measure to.</p>
      )}
      <ul className="play-targets" aria-label="Targets">
        {selection.targets.map((target) => (
          <Target key={target.unit} selection={selection} target={target}>
            <Guesses unit={target.unit} pointing={pointing} />
          </Target>
        ))}
      </ul>
    </>
  );
}

/** One tap on a unit gives its verdicts; with a unit chosen, one tap on a landmark gives the range to it. */
export function useShootTool(goTo: (tab: 'units' | 'fix') => void): Tool {
  const play = usePlay();
  const { selection, send } = play;
  const { table } = useTable();
  const hits = useHits();
  const pointing = usePointing();
  const [splitUnit, setSplitUnit] = useState<string>();
  const shooter = play.unit(selection?.unit);
  const splitting = shooter !== undefined && splitUnit === shooter.id;
  const pick = (models: readonly ModelId[]): void =>
    void send({
      type: 'pick',
      models: models.filter((id) => shooter?.models.includes(id) && !selection?.spent.includes(id)),
    });
  const lasso = useLasso(pick);

  const onTap: Tool['stage']['onTap'] = (point, reach) => {
    const isInUnit = ({ id }: Miniature): boolean => play.unitOfModel(id) !== undefined;
    const spots = [...play.questions, ...play.guesses].flatMap((question) => question.spots ?? []);
    const spot = nearestWithin(spots, Math.max(reach, SPOT_RADIUS), ({ at }) => apart(at, point));
    if (spot && !hits.model(point, 0, isInUnit)) return void send(spot.command);
    const model = hits.model(point, reach, isInUnit)?.id;
    const unit = play.unitOfModel(model);
    if (!model || !unit) {
      const to = hits.landmark(point, reach);
      return void send(
        shooter && to ? { type: 'measure', from: { kind: 'unit', id: shooter.id }, to } : { type: 'select' },
      );
    }
    if (splitting && unit.side !== shooter.side) return void send({ type: 'focus', target: unit.id });
    if (!splitting || unit !== shooter) return void send({ type: 'select', unit: unit.id });
    const { picked } = selection!;
    pick(picked.includes(model) ? picked.filter((id) => id !== model) : [...picked, model]);
  };

  const pointOut: Tool['stage']['onTap'] = (point, reach) => {
    const { models, locates } = pointing.question!;
    if (locates) {
      if (!polygonContains(tableCorners(table!), point)) return showToast('Tap on the table, or press Cancel.');
      pointing.answer(undefined);
      return void send({ type: 'move-model', model: locates, to: point });
    }
    const model = hits.model(point, reach, ({ id }) => models.includes(id))?.id;
    if (!model) return showToast('Tap one of the ringed models, or press Cancel.');
    pointing.answer(undefined);
    const told = `That model now leads ${play.unitOfModel(model)!.profile.name}.`;
    void send({ type: 'set-leader', model }).then((done) => done && showToast(told));
  };

  const onSplit = (on: boolean): void => {
    setSplitUnit(on ? shooter?.id : undefined);
    pick([]);
  };

  return {
    stage: pointing.question ? { onTap: pointOut } : splitting ? { onTap, ...lasso } : { onTap },
    panel: (
      <>
        <TerrainOffer onReview={() => goTo('fix')} />
        <Measurement />
        {selection ? (
          <Shooter
            selection={selection}
            splitting={splitting}
            pointing={pointing}
            onSplit={onSplit}
            onPointOut={() => goTo('units')}
          />
        ) : (
          <UnitPicker pointing={pointing} onSetUp={() => goTo('units')} />
        )}
        <Questions pointing={pointing} />
      </>
    ),
  };
}
