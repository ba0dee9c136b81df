import type { ReactNode } from 'react';
import type { UnitId } from '../../../game/ids';
import { sameSide } from '../../../game/units/units';
import { capitalised } from '../../../game/words/wording';
import type { UnitView } from '../../../play/screens/play-state';
import { isHost, pick, useHost } from '../../connection/engine';
import { addList } from '../../lists/ListIntake';
import { ButtonRow, CommandButton } from '../fields/Buttons';
import { toned, usePlay } from '../use-play';

const strengthOf = ({ models, losses, waiting, profile, uncounted }: UnitView): string =>
  models.length + waiting === 0 && losses > 0 ? 'lost' : `${models.length}/${uncounted ? '?' : profile.size}`;

/** Each side's units; for a side that has none yet, the armies to choose from. */
export function Roster({ current, onChoose }: { current?: UnitId; onChoose(unit: UnitId): void }): ReactNode {
  const { sides, units, ruleset } = usePlay(pick('sides', 'units', 'ruleset'));
  const all = useHost((state) => (isHost ? state.library.armies : []));
  // A game with samples of its own is offered those, and the others are offered the rest.
  const samplesFor = all.some(({ sample, game }) => sample && game === ruleset.id) ? ruleset.id : undefined;
  const armies = all.filter(({ sample, game }) => !sample || game === samplesFor);
  return sides.map(({ name, tone }) => {
    const isOurs = (one: { side: string }): boolean => sameSide(one, { side: name });
    const own = units.filter(isOurs);
    const offered = own.length === 0 ? armies.toSorted((a, b) => Number(isOurs(b)) - Number(isOurs(a))) : [];
    return (
      <section key={name} className="play-side" style={toned(tone)} aria-label={`${capitalised(name)} side`}>
        <h3>
          {capitalised(name)} {offered.length > 0 && <small className="muted">Choose an army</small>}
        </h3>
        <ButtonRow>
          {own.map((unit) => (
            <button
              key={unit.id}
              className="play-unit"
              aria-pressed={unit.id === current}
              onClick={() => onChoose(unit.id)}
            >
              {unit.profile.name} <small className="muted">{strengthOf(unit)}</small>
            </button>
          ))}
          {own.length === 0 && <button onClick={() => addList({ side: name })}>Add a list…</button>}
          {offered.map((army) => (
            <CommandButton
              key={army.name}
              label={army.name}
              command={{ type: 'muster', army: army.name, side: name }}
            />
          ))}
        </ButtonRow>
      </section>
    );
  });
}
