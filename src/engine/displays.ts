import { computed, signal } from '@preact/signals-core';
import type { Miniature } from '../game/board/miniature';
import { steady } from '../game/steady';
import { tapeIn } from '../game/table-rules';
import { baseHalos, measureOverlay, type Measuring } from '../overlay/measure';
import { onlyFor, type Overlay } from '../overlay/overlay';
import { trustOverlay } from '../overlay/trust-layer';
import type { TableState } from '../protocol/state';
import type { ProjectorControl } from './rig/projector-control';
import type { RigKeeper } from './rig/rig-keeper';
import type { Table } from './table';

/** What the players have chosen to look at, and the shapes that it puts on screens and on the projector. */
export class Displays {
  readonly mode = signal<TableState['mode']>('measure');
  readonly measuring = signal<Measuring>({ ring: 12 });
  private readonly size = steady(() => this.table.view.value?.size);
  private readonly live = computed(() => this.table.view.value?.live ?? false);
  private readonly tape = steady(() => tapeIn(this.table.match.game.value, this.table.match.ruleset.value.tape));

  /** The corrections of a game on another table say nothing of this one. */
  readonly models = computed((): readonly Miniature<string>[] => {
    const { view, isStranger, match } = this.table;
    if (!this.size.value || (isStranger.value && this.mode.value === 'play')) return [];
    return isStranger.value ? view.value!.models : match.models.value;
  });

  private readonly ranges = computed((): Overlay => {
    const [size, { isStranger, match }] = [this.size.value, this.table];
    if (!size) return [];
    if (this.mode.value === 'play') return isStranger.value ? [] : match.screens.overlay.value;
    // Ranges between stale positions would look like live ones, so only the outlines stay.
    const measuring = { ...this.measuring.value, ...(!this.live.value && { from: undefined }) };
    return [{ name: 'measure', shapes: measureOverlay(size, this.models.value, measuring, this.tape.value) }];
  });

  /** What passes by itself is not worth writing on the table. */
  private readonly warnings = computed((): Overlay => {
    const [size, { level, problems }] = [this.size.value, this.table.trust.value];
    const lasting = problems.filter(({ cure }) => cure);
    return [{ name: 'warnings', shapes: size ? trustOverlay(size, lasting, level === 'none') : [] }];
  });

  readonly overlay = computed(() =>
    onlyFor('screen', [...(this.live.value ? this.warnings.value : []), ...this.ranges.value]),
  );

  readonly projected = computed((): Overlay => {
    if (!this.projector.showsOverlay.value) return [];
    if (!this.live.value) return onlyFor('projector', this.warnings.value);
    const { outlines, anchors } = this.rigs.state.value.projector;
    const halos = outlines && anchors && this.mode.value === 'measure' ? baseHalos(this.models.value) : [];
    return onlyFor('projector', [{ name: 'halos', shapes: halos }, ...this.warnings.value, ...this.ranges.value]);
  });

  constructor(
    private readonly table: Table,
    private readonly rigs: RigKeeper,
    private readonly projector: ProjectorControl,
  ) {}

  measure(change: Partial<Measuring>): void {
    this.measuring.value = { ...this.measuring.value, ...change };
  }
}
