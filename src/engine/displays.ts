import { computed, signal } from '@preact/signals-core';
import type { Miniature } from '../game/board/miniature';
import { steady } from '../game/steady';
import { tapeIn } from '../game/table-rules';
import { withLabelsLaidOut } from '../overlay/label-layout';
import { baseHalos, measureOverlay, type Measuring } from '../overlay/measure';
import { onlyFor, type Overlay } from '../overlay/overlay';
import { trustOverlay } from '../overlay/trust-layer';
import { edgeOfSide } from '../play/screens/seats';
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
    const facing = this.rigs.state.value.projector.facing === 'bottom' ? 'bottom' : 'top';
    const lasting = problems.filter(({ cure }) => cure);
    return [{ name: 'warnings', shapes: size ? trustOverlay(size, lasting, level === 'none', facing) : [] }];
  });

  readonly overlay = computed(() =>
    onlyFor('screen', [...(this.live.value ? this.warnings.value : []), ...this.ranges.value]),
  );

  /** The edge of the player whose turn it is. Where both act in each phase, that is whose unit is selected. */
  private readonly playersEdge = steady(() => {
    const { match, isStranger } = this.table;
    if (this.mode.value !== 'play' || isStranger.value) return undefined;
    const { active, selection, units } = match.screens.state.value;
    const side = active ?? units.find(({ id }) => id === selection?.unit)?.side;
    return side === undefined ? undefined : edgeOfSide(match.history.journal.value, match.game.value, side);
  });

  readonly projected = computed((): Overlay => {
    const size = this.size.value;
    if (!this.projector.showsOverlay.value || !size) return [];
    const { outlines, anchors, facing } = this.rigs.state.value.projector;
    const edge = facing === 'nearest' ? this.playersEdge.value : facing;
    const warnings = this.warnings.value;
    if (!this.live.value) return onlyFor('projector', warnings);
    const halos = outlines && anchors && this.mode.value === 'measure' ? baseHalos(this.models.value) : [];
    return withLabelsLaidOut(
      onlyFor('projector', [{ name: 'halos', shapes: halos }, ...warnings, ...this.ranges.value]),
      this.models.value.map(({ footprint }) => footprint),
      size,
      ([, y]) => edge ?? (y < size.depth / 2 ? 'top' : 'bottom'),
    );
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
