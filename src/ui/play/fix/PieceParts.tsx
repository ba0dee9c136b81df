import type { ReactNode } from 'react';
import { heightWords } from '../../../game/words/lengths';
import { isFloor, isPresetPart, wallOf, type PartKind } from '../../../geometry/piece';
import type { PieceView } from '../../../play/screens/play-state';
import type { Trait } from '../../../rules/ruleset';
import { ButtonRow, CommandButton } from '../fields/Buttons';
import { LengthEntry } from '../fields/Entry';
import { useTape, usePlay } from '../use-play';
import { send } from '../../connection/engine';

export function PieceParts({ piece, onDraw }: { piece: PieceView; onDraw(kind: PartKind): void }): ReactNode {
  const tape = useTape();
  return (
    <>
      <ButtonRow name="Walls and floors">
        <button onClick={() => onDraw('wall')}>Add a wall</button>
        <button onClick={() => onDraw('floor')}>Add a floor</button>
      </ButtonRow>
      {piece.parts.map((part, i) => {
        // A ruin's are changed in the picture.
        if (isPresetPart(piece, part) || (piece.kind === 'ruin' && (isFloor(part) || wallOf(part)))) return null;
        const change = { type: 'change-part', id: piece.id, part } as const;
        const height = heightWords(tape, part.top);
        return (
          <ButtonRow key={i} name={isFloor(part) ? `Floor, ${height} up` : `Wall, ${height} high`}>
            <LengthEntry label="New height" onEnter={(top) => void send({ ...change, top })} />
            <CommandButton label="Remove" command={change} />
          </ButtonRow>
        );
      })}
    </>
  );
}

/** What the ruleset lets players say of one piece. With none of a group chosen, the piece's kind decides. */
export function PieceTraits({ piece }: { piece: PieceView }): ReactNode {
  const terrainTraits = usePlay(({ ruleset }) => ruleset.terrainTraits);
  const button = ({ key, label }: Trait): ReactNode => {
    const active = piece.traits.includes(key);
    return (
      <CommandButton
        key={key}
        label={label}
        active={active}
        command={{ type: 'set-trait', id: piece.id, trait: key, on: !active }}
      />
    );
  };
  return [...new Set(terrainTraits.map(({ group }) => group))].map((group) => (
    <ButtonRow key={group} name={group}>
      {terrainTraits.filter((trait) => trait.group === group).map(button)}
    </ButtonRow>
  ));
}
