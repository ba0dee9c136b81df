import { useCallback, type CSSProperties } from 'react';
import type { ModelId, UnitId } from '../../game/ids';
import { TONES, type Tone } from '../../overlay/shapes';
import type { PlayCommand, PlayState } from '../../protocol/play';
import type { UnitView } from '../../protocol/play-state';
import { useEngine, useTable, type Selector } from '../connection/context';

export const usePlay = <Part>(select: Selector<PlayState, Part>): Part => useTable<Part>(({ play }) => select(play));

/** It resolves to whether the command was carried out. A refusal is shown to the player. */
export function useSend(): (command: PlayCommand) => Promise<boolean> {
  const { send } = useEngine();
  return useCallback((command) => send({ type: 'play', command }), [send]);
}

export const unitIn = ({ units }: PlayState, id: UnitId | undefined): UnitView | undefined =>
  units.find((unit) => unit.id === id);

export const ownerIn = ({ units }: PlayState, model: ModelId | undefined): UnitView | undefined =>
  model && units.find(({ models }) => models.includes(model));

export const useUnit = (id: UnitId | undefined): UnitView | undefined => usePlay((play) => unitIn(play, id));

export const isDeployed = ({ models }: UnitView): boolean => models.length > 0;

/** Gives an element one of the overlay's colours, as `--tone`. */
export const toned = (tone: Tone): CSSProperties => ({ '--tone': TONES[tone] }) as CSSProperties;
