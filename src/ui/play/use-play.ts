import type { CSSProperties } from 'react';
import type { ModelId, UnitId } from '../../game/ids';
import type { Tape } from '../../geometry/tape';
import { TONES, type Tone } from '../../overlay/shapes';
import type { PlayState, UnitView } from '../../play/screens/play-state';
import { useTable, type Selector } from '../connection/engine';

export const usePlay = <Part>(select: Selector<PlayState, Part>): Part => useTable<Part>(({ play }) => select(play));

export const unitIn = ({ units }: PlayState, id: UnitId | undefined): UnitView | undefined =>
  units.find((unit) => unit.id === id);

export const ownerIn = ({ units }: PlayState, model: ModelId | undefined): UnitView | undefined =>
  model && units.find(({ models }) => models.includes(model));

export const useUnit = (id: UnitId | undefined): UnitView | undefined => usePlay((play) => unitIn(play, id));

export const isDeployed = ({ models }: UnitView): boolean => models.length > 0;

/** Gives an element one of the overlay's colours, as `--tone`. */
export const toned = (tone: Tone): CSSProperties => ({ '--tone': TONES[tone] }) as CSSProperties;

/** How the table's lengths are measured and shown. */
export const useTape = (): Tape => usePlay(({ ruleset }) => ruleset.tape);
