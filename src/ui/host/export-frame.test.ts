import { expect, it } from 'vitest';
import { box } from '../../../test/support/play-positions';
import { asChecked } from '../../game/table/terrain';
import { pieceFrom } from '../../geometry/piece';
import { labelOf } from './export-frame';

it('labels the walls and floors of a ruin once a player has vouched for them', () => {
  const flat = box('ruin', 4, [0, 0], [8, 6]);
  const built = {
    ...flat,
    walls: [{ from: [0, 0], to: [8, 0], height: 4, windows: true }],
    floors: [{ outline: flat.outline, height: 3 }],
  };
  const guessed = pieceFrom({ ...built, uncertainty: 0.5 });
  expect([pieceFrom(flat), guessed, asChecked(guessed), pieceFrom(built)].map(labelOf)).toEqual([
    flat,
    flat,
    built,
    built,
  ]);
});
