import type { ReactNode } from 'react';
import { sameSide } from '../../../game/units/units';
import { plural } from '../../../game/words/wording';
import type { UnitView } from '../../../play/screens/play-state';
import { pick, send } from '../../connection/engine';
import { ButtonRow } from '../fields/Buttons';
import type { Page } from '../pages';
import { TerrainOffer } from '../panels/Notes';
import { Scoreboard } from '../panels/Scoreboard';
import { isDeployed, toned, usePlay } from '../use-play';
import { Guesses } from './Questions';

export function UnitPicker({ goTo }: { goTo(page: Page): void }): ReactNode {
  const { units, sides, ruleset } = usePlay(pick('units', 'sides', 'ruleset'));
  const guesses = usePlay((play) => play.guesses.length);
  const deployed = units.filter(isDeployed);
  const isAway = ({ models, waiting, losses }: UnitView): boolean =>
    models.length === 0 && (waiting > 0 || losses === 0);
  const listed = ruleset.regroups ? [...deployed, ...units.filter(isAway)] : deployed;
  if (deployed.length === 0) {
    return (
      <>
        <TerrainOffer onReview={() => goTo('table')} />
        <p>No units are on the table yet.</p>
        <button className="primary" onClick={() => goTo('armies')}>
          Set up the armies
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
            .filter((unit) => sameSide(unit, { side: name }))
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
      <Scoreboard />
      {guesses > 0 && (
        <details>
          <summary>The camera is unsure of {plural(guesses, 'place')}</summary>
          <div className="column">
            <Guesses />
          </div>
        </details>
      )}
    </>
  );
}
