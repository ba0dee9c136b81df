import { useState, type ReactNode } from 'react';
import { describeWeapons } from '../../../game/army/weapon-text';
import type { UnitId } from '../../../game/ids';
import { reachFigure } from '../../../game/words/lengths';
import { folded, plural } from '../../../game/words/wording';
import { reachText } from '../../../geometry/tape';
import type { PlayState, SelectionView, UnitView } from '../../../play/screens/play-state';
import { pick, send } from '../../connection/engine';
import { LackEntry } from '../../lists/LackEntry';
import { UnitNeeds } from '../../lists/UnitNeeds';
import { ButtonRow, Buttons } from '../fields/Buttons';
import { toned, usePlay } from '../use-play';
import { Guesses } from './Questions';
import { States } from './States';
import { Target } from './Target';

function summaryOf(
  { models, profile: { stats, rules, game } }: UnitView,
  { weapons }: SelectionView,
  { statistics, specialRules, tape }: PlayState['ruleset'],
): string {
  // A list builder gives dozens of keywords, which would push the targets off a phone's screen.
  const guns = weapons.filter(({ range }) => range).map(({ rules, ...weapon }) => weapon);
  const hasEffect = (rule: string): boolean => specialRules.some((known) => folded(rule).startsWith(folded(known)));
  const parts = [
    plural(models.length, 'model'),
    describeWeapons(game ? guns : weapons, tape.centimetres ? (range) => reachText(tape, range) : undefined),
    ...statistics.map(
      ({ key, short, whole }) =>
        stats?.[key] !== undefined && `${short} ${whole ? stats[key] : reachFigure(tape, stats[key])}`,
    ),
    ...(game ? rules.filter(hasEffect) : rules),
  ];
  return parts.filter(Boolean).join(' · ');
}

interface ShooterProps {
  readonly splitting: boolean;
  onSplit(on: boolean): void;
  onPointOut(): void;
}

export function Shooter({ splitting, onSplit, onPointOut }: ShooterProps): ReactNode {
  const { ruleset, live, rangesHidden } = usePlay(pick('ruleset', 'live', 'rangesHidden'));
  const selection = usePlay((play) => play.selection!);
  const units = usePlay((play) => play.units);
  const [more, setMore] = useState(false);
  const [showsProfile, setShowsProfile] = useState(false);
  const unitOf = (id: UnitId): UnitView => units.find((one) => one.id === id)!;
  const unit = unitOf(selection.unit);
  const rare = selection.buttons.filter(({ weight }) => weight === 'rare');
  const opened = selection.targets.find((target) => target.unit === selection.focus);
  return (
    <div className="play-selection">
      <header className="play-shooter" style={toned(unit.tone)}>
        <div className="play-shooter-name" data-open={showsProfile}>
          <h2>{unit.profile.name}</h2>
          <small className="muted">{summaryOf(unit, selection, ruleset)}</small>
          {selection.status && <small className="play-status">{selection.status}</small>}
          <button
            aria-label="Its whole profile"
            aria-expanded={showsProfile}
            onClick={() => setShowsProfile(!showsProfile)}
          />
        </div>
        <button className="quiet" aria-label="Deselect" onClick={() => void send({ type: 'select' })}>
          ✕
        </button>
      </header>
      <div className="column play-unit-extras">
        <States markers={unit.markers} icons={ruleset.icons} inWords />
        <UnitNeeds unit={unit} />
        {selection.lack && !unit.profile.game && (
          <ButtonRow>
            <LackEntry lack={selection.lack} />
          </ButtonRow>
        )}
        <div className="play-unit-controls">
          <Buttons buttons={selection.buttons.filter(({ weight }) => weight !== 'rare')}>
            {ruleset.splitsFire && unit.models.length > 1 && (
              <button aria-pressed={splitting} onClick={() => onSplit(!splitting)}>
                Split fire
              </button>
            )}
            {unit.profile.game && unit.asking.length > 0 && <button onClick={onPointOut}>Who is who…</button>}
            {rare.length > 0 && (
              <button aria-expanded={more} onClick={() => setMore(!more)}>
                {more ? 'Less' : 'More…'}
              </button>
            )}
          </Buttons>
        </div>
        {more && <Buttons buttons={rare} />}
        {splitting && (
          <p className="note">Tap or lasso the models that fire next ({selection.picked.length} chosen), then Fire.</p>
        )}
      </div>
      {live && !rangesHidden && selection.targets.length === 0 && (
        <p className="muted">There is no enemy to measure to.</p>
      )}
      <ul className="column play-targets" aria-label="Targets">
        {selection.targets.map((target) => (
          <Target
            key={target.unit}
            shooter={unit.id}
            target={target}
            enemy={unitOf(target.unit)}
            icons={ruleset.icons}
            focused={target === opened}
            detail={target === opened ? selection.detail : undefined}
          />
        ))}
      </ul>
      {/* An open verdict that is in doubt has them already. */}
      {!opened?.doubts.length && <Guesses units={[unit.id]} />}
    </div>
  );
}
