import type { ReactNode } from 'react';
import { describeBase, parseBase, type Base } from '../../../game/army/base';
import { rolesOf } from '../../../game/army/loadout';
import { isGuessed, type Miniature } from '../../../game/board/miniature';
import { describeFootprint } from '../../../geometry/footprint';
import { pick, send } from '../../connection/engine';
import { ButtonRow, CommandButton } from '../fields/Buttons';
import { Entry, NumberEntry } from '../fields/Entry';
import { holdsRole, roleCommand } from '../units/roles';
import { ownerIn, usePlay } from '../use-play';

export const USUAL_BASES = ['25', '28', '32', '40', '50', '60', '60x35', '75x42', '90x52', '120x92'].map(
  (label): [string, Base] => [label, parseBase(label)!],
);
const FLOORS = [0, 1, 2, 3, 5, 6];
const STATES = { seen: '', covered: ', out of the camera’s sight', missing: ', missing' } as const;

/** Each correction to the chosen model is one more tap. */
export function ModelInspector({ model: miniature }: { model: Miniature }): ReactNode {
  const { id: model, footprint, elevation, state } = miniature;
  const { ruleset, fixed } = usePlay(pick('ruleset', 'fixed'));
  const unit = usePlay((play) => ownerIn(play, model));
  return (
    <>
      <p>
        <b>{unit?.profile.name ?? 'In no unit'}</b>: {describeFootprint(footprint)}
        {STATES[state]}. {isGuessed(miniature) && 'The camera is unsure of it. '}
        <span className="muted">To move it, drag it or tap where it really stands.</span>
      </p>
      <ButtonRow>
        {isGuessed(miniature) && (
          <CommandButton label="Confirm" weight="main" command={{ type: 'confirm-places', models: [model] }} />
        )}
        <CommandButton label="Not a model" command={{ type: 'remove-model', model }} />
        {unit && <CommandButton label="Casualty" command={{ type: 'casualties', models: [model] }} />}
        {unit && ruleset.usesLeaders && (
          <CommandButton label="Leader" active={unit.leader === model} command={{ type: 'set-leader', model }} />
        )}
        {unit &&
          rolesOf(unit.profile).map((role) => (
            <CommandButton
              key={role.kind + role.name}
              label={role.name}
              active={holdsRole(unit, model, role)}
              command={roleCommand(unit, model, role)}
            />
          ))}
        {footprint.shape !== 'round' && (
          <>
            <CommandButton label="↺ 15°" command={{ type: 'turn-model', model, degrees: -15 }} />
            <CommandButton label="↻ 15°" command={{ type: 'turn-model', model, degrees: 15 }} />
          </>
        )}
        {fixed.includes(model) && <CommandButton label="Use the camera" command={{ type: 'reset-model', model }} />}
      </ButtonRow>
      <ButtonRow name="Base (mm)">
        {USUAL_BASES.map(([label, base]) => (
          <CommandButton
            key={label}
            label={label}
            active={describeBase(base) === describeFootprint(footprint)}
            command={{ type: 'resize-model', model, base }}
          />
        ))}
        <Entry
          label="Another base"
          placeholder="e.g. 25 square"
          parse={parseBase}
          onEnter={(base) => void send({ type: 'resize-model', model, base })}
        />
      </ButtonRow>
      <ButtonRow name="Floor (inches up)">
        {FLOORS.map((floor) => (
          <CommandButton
            key={floor}
            label={floor === 0 ? 'Ground' : String(floor)}
            active={Math.abs(elevation - floor) < 0.05}
            command={{ type: 'lift-model', model, elevation: floor }}
          />
        ))}
        <NumberEntry
          label="Another floor"
          placeholder={`Now ${elevation.toFixed(1)}`}
          onEnter={(inches) => void send({ type: 'lift-model', model, elevation: inches })}
        />
      </ButtonRow>
      <ButtonRow name="How tall it is (inches)">
        <NumberEntry
          label="Model height"
          onEnter={(height) => void send({ type: 'set-model-height', model, height })}
        />
      </ButtonRow>
    </>
  );
}
