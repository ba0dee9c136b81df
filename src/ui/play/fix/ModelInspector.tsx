import type { ReactNode } from 'react';
import { describeBase, parseBase, type Base } from '../../../game/army/base';
import { rolesOf } from '../../../game/army/loadout';
import { isGuessed, placeOf, type Miniature } from '../../../game/board/miniature';
import { upstairsIn } from '../../../game/table/levels';
import { aStoreyOn, WAYS, type Way } from '../../../game/table/storeys';
import { unitWord } from '../../../game/words/lengths';
import { centerOf, describeFootprint } from '../../../geometry/footprint';
import { isFloor } from '../../../geometry/piece';
import { regionContains } from '../../../geometry/region';
import { heightFigure } from '../../../geometry/tape';
import { STOREY_LABELS } from '../../../play/corrections/storey-buttons';
import { pick, send, useTable } from '../../connection/engine';
import { ButtonRow, CommandButton } from '../fields/Buttons';
import { Entry, LengthEntry } from '../fields/Entry';
import { holdsRole, roleCommand } from '../units/roles';
import { useTape, ownerIn, usePlay } from '../use-play';

export const USUAL_BASES = ['25', '28', '32', '40', '50', '60', '60x35', '75x42', '90x52', '120x92'].map(
  (label): [string, Base] => [label, parseBase(label)!],
);
const USUAL_FLOORS = [1, 2, 3, 5, 6];
const STATES = { seen: '', covered: ', out of the camera’s sight', missing: ', missing' } as const;

/** Each correction to the chosen model is one more tap. */
export function ModelInspector({ model: miniature }: { model: Miniature }): ReactNode {
  const { id: model, footprint, elevation, state, stature } = miniature;
  const { ruleset, fixed } = usePlay(pick('ruleset', 'fixed'));
  const [terrain, position] = [usePlay((play) => play.terrain), useTable((table) => table.cameraPosition)];
  const tape = useTape();
  const figure = (inches: number): string => heightFigure(tape, inches);
  const built =
    upstairsIn(terrain, miniature)?.piece ??
    terrain.find((piece) => regionContains(piece.footprint, centerOf(footprint)));
  const floors = built?.parts.filter(isFloor).map(({ top }) => top) ?? [];
  const levels = [...new Set([0, ...(floors.length > 0 ? floors : USUAL_FLOORS)])].sort((a, b) => a - b);
  const canGo = (way: Way): boolean => !!aStoreyOn({ terrain, eye: position ?? undefined }, placeOf(miniature), way);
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
        <CommandButton label="It is an objective" command={{ type: 'make-objective', model }} />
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
      <ButtonRow name={`Floor (${unitWord(tape)} up)`}>
        {levels.map((floor) => (
          <CommandButton
            key={floor}
            label={floor === 0 ? 'Ground' : figure(floor)}
            active={Math.abs(elevation - floor) < 0.05}
            command={{ type: 'lift-model', model, elevation: floor }}
          />
        ))}
        <LengthEntry
          label="Another floor"
          placeholder={`Now ${figure(elevation)}`}
          onEnter={(inches) => void send({ type: 'lift-model', model, elevation: inches })}
        />
      </ButtonRow>
      {unit && WAYS.some(canGo) && (
        <ButtonRow name="The whole unit">
          {WAYS.filter(canGo).map((way) => (
            <CommandButton
              key={way}
              label={STOREY_LABELS[way]}
              command={{ type: 'change-storey', unit: unit.id, way }}
            />
          ))}
        </ButtonRow>
      )}
      <ButtonRow name={`How tall it is (${unitWord(tape)})`}>
        <LengthEntry
          label="Model height"
          placeholder={
            stature &&
            (stature.heightError
              ? `${figure(stature.height)} ± ${figure(stature.heightError)}`
              : `Now ${figure(stature.height)}`)
          }
          onEnter={(height) => void send({ type: 'set-model-height', model, height })}
        />
      </ButtonRow>
    </>
  );
}
