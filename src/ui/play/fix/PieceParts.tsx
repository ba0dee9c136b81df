import type { ReactNode } from 'react';
import { isPresetPart, type Part } from '../../../geometry/piece';
import type { Region } from '../../../geometry/region';
import type { PieceView } from '../../../play/screens/play-state';
import type { Trait } from '../../../rules/ruleset';
import { ButtonRow, CommandButton } from '../fields/Buttons';
import { NumberEntry } from '../fields/NumberEntry';
import { usePlay } from '../use-play';
import { useEngine } from '../../connection/context';

export type PartKind = 'wall' | 'floor';

/** Inches. */
const STOREY = 3;
const FLOOR_THICKNESS = 0.2;

const isFloor = ({ bottom, standable }: Part): boolean => standable && bottom > 0;

const atHeight = (part: Part, top: number): Part => ({
  ...part,
  top,
  bottom: isFloor(part) ? Math.max(0, top - FLOOR_THICKNESS) : Math.min(part.bottom, top),
});

/** A wall is as high as its piece, and each floor a storey above the last. */
export function newPart({ parts, height }: PieceView, kind: PartKind, region: Region): Part {
  if (kind === 'wall') return { region, bottom: 0, top: height || STOREY, opaque: true, standable: false };
  const top = STOREY + Math.max(0, ...parts.filter(isFloor).map((floor) => floor.top));
  return { region, bottom: top - FLOOR_THICKNESS, top, opaque: true, standable: true };
}

export function PieceParts({ piece, onDraw }: { piece: PieceView; onDraw(kind: PartKind): void }): ReactNode {
  const { send } = useEngine();
  const edit = { type: 'edit-terrain', id: piece.id } as const;
  return (
    <>
      <ButtonRow name="Walls and floors">
        <button onClick={() => onDraw('wall')}>Add a wall</button>
        <button onClick={() => onDraw('floor')}>Add a floor</button>
      </ButtonRow>
      {piece.parts.map((part, i) => {
        if (isPresetPart(piece, part)) return null;
        const inches = Number(part.top.toFixed(1));
        return (
          <ButtonRow key={i} name={isFloor(part) ? `Floor, ${inches} in up` : `Wall, ${inches} in high`}>
            <NumberEntry
              label="New height"
              onEnter={(top) => void send({ ...edit, parts: piece.parts.with(i, atHeight(part, top)) })}
            />
            <CommandButton label="Remove" command={{ ...edit, parts: piece.parts.toSpliced(i, 1) }} />
          </ButtonRow>
        );
      })}
    </>
  );
}

/** What the ruleset lets players say of one piece. With none of a group chosen, the piece's kind decides. */
export function PieceTraits({ piece }: { piece: PieceView }): ReactNode {
  const terrainTraits = usePlay(({ ruleset }) => ruleset.terrainTraits);
  const without = (group: string): string[] =>
    piece.traits.filter((key) => !terrainTraits.some((trait) => trait.key === key && trait.group === group));
  const button = ({ key, label, group }: Trait): ReactNode => {
    const active = piece.traits.includes(key);
    const traits = [...without(group), ...(active ? [] : [key])];
    return (
      <CommandButton key={key} label={label} active={active} command={{ type: 'edit-terrain', id: piece.id, traits }} />
    );
  };
  return [...new Set(terrainTraits.map(({ group }) => group))].map((group) => (
    <ButtonRow key={group} name={group}>
      {terrainTraits.filter((trait) => trait.group === group).map(button)}
    </ButtonRow>
  ));
}
