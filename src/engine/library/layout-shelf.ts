import { computed, signal } from '@preact/signals-core';
import { LIMITS } from '../../game/fields';
import { isEmpty, LAYOUT_FORMAT, sizeText, type Layout } from '../../game/table/layout';
import { refuse } from '../../game/refusal';
import { plural } from '../../game/words/wording';
import { messageOf } from '../../protocol/refusal';
import { MAX_TEXT_BYTES } from '../../storage/disk/files';
import { layoutsFile, layoutText, parseLayout } from '../../storage/games/layout-file';
import type { Notify } from '../notices';

const MAX_LAYOUTS = 200;

const isCalled = (name: string) => (layout: Layout) => layout.name.toLowerCase() === name.toLowerCase();

/** A layout is kept only if its file could be imported again. */
function shareable(layout: Layout): Layout {
  try {
    parseLayout(Buffer.from(layoutText(layout)));
    return layout;
  } catch (error) {
    return refuse('limit', `This layout cannot be saved: ${messageOf(error)}.`);
  }
}

/** The players' layouts. The demo and real games share them. */
export class LayoutShelf {
  private readonly file: ReturnType<typeof layoutsFile>;
  private readonly layouts = signal<readonly Layout[]>([]);

  constructor(
    folder: string,
    private readonly notify: Notify,
  ) {
    this.file = layoutsFile(folder);
  }

  async load(): Promise<void> {
    const { value, trouble } = await this.file.load();
    this.notify('layout-load', trouble && `The saved layouts could not be read. ${trouble}`);
    this.layouts.value = value?.layouts ?? [];
  }

  readonly views = computed(() =>
    this.layouts.value.map(({ name, table, terrain, objectives, zones }) => {
      const counts = [
        plural(terrain.length, 'piece'),
        plural(objectives.length, 'objective'),
        plural(zones.length, 'zone'),
      ];
      return { name, summary: [sizeText(table), ...counts].join(' · ') };
    }),
  );

  get(name: string): Layout {
    return this.layouts.value.find(isCalled(name)) ?? refuse('not-found', `There is no layout called ${name}.`);
  }

  /** Never replaces a layout: a different one of the same name gets a number. Resolves to its name. */
  async add(layout: Layout): Promise<string> {
    if (isEmpty(layout)) refuse('empty', 'There is no terrain, objective or zone to save yet.');
    for (let copy = 1; ; copy++) {
      const named = copy === 1 ? layout : { ...layout, name: `${layout.name.slice(0, LIMITS.name - 6)} (${copy})` };
      const holder = this.layouts.value.find(isCalled(named.name));
      if (!holder) await this.store([...this.layouts.value, shareable(named)]);
      if (!holder || layoutText(holder) === layoutText(named)) return named.name;
    }
  }

  delete(name: string): Promise<void> {
    const layout = this.get(name);
    return this.store(this.layouts.value.filter((other) => other !== layout));
  }

  private async store(layouts: Layout[]): Promise<void> {
    if (layouts.length > MAX_LAYOUTS || Buffer.byteLength(JSON.stringify(layouts)) > MAX_TEXT_BYTES / 2)
      refuse(
        'limit',
        `Tablesight keeps at most ${MAX_LAYOUTS} layouts, and ${MAX_TEXT_BYTES / 2 ** 21} MB of them; delete one first.`,
      );
    await this.file
      .save({ format: LAYOUT_FORMAT, layouts })
      .catch((error: unknown) => refuse('not-saved', `The layouts could not be saved. ${messageOf(error)}.`));
    this.layouts.value = layouts;
  }
}
