import { nameSchema } from '../../game/fields';
import { layoutOf } from '../../game/table/layout';
import { layoutText, parseLayout } from '../../storage/games/layout-file';
import { command } from '../match/context';
import { readUpload, UPLOAD } from './upload';

export const LAYOUT_COMMANDS = {
  'save-layout': command({
    describe: 'Save a layout',
    input: { name: nameSchema },
    effect: 'library',
    run: ({ match, library }, { name }) => library.layouts.add(layoutOf(match.game.value, name)),
  }),

  'import-layout': command({
    describe: 'Import a layout',
    input: UPLOAD,
    effect: 'library',
    run: ({ library }, file) => library.layouts.add(readUpload(file, parseLayout)),
  }),

  'export-layout': command({
    describe: 'Export a layout',
    input: { layout: nameSchema },
    effect: 'none',
    run: ({ library }, { layout }) => layoutText(library.layouts.get(layout)),
  }),

  'delete-layout': command({
    describe: 'Delete a layout',
    input: { layout: nameSchema },
    effect: 'library',
    run({ library, attend }, { layout }) {
      attend({ layout: undefined });
      return library.layouts.delete(layout);
    },
  }),
};
