import { signal } from '@preact/signals-core';
import type { Carry } from '../../game/table/carry';
import type { TableSize } from '../../geometry/spaces';
import { resizeSetup } from '../../optics/setup';
import type { ViewStatus } from '../../protocol/vision';
import type { RigKeeper } from './rig-keeper';
import type { VisionLink } from '../camera/vision-link';

/** A scale check that decided nothing is repeated once this many more models stand on the table. */
const MORE_MODELS = 4;
/** Fewer bases than this may agree with a wrong size by chance. */
const CONVINCING_BASES = 15;

/** Checks the rig in use against the picture: that it is the right one of those saved, and that its size is right. */
export class RigChecks {
  /** The table's size by its bases, while that differs from the rig's. */
  readonly likelierTable = signal<TableSize>();
  private round = { triedOthers: false, checking: false, modelsChecked: -Infinity };

  constructor(
    private readonly vision: Pick<VisionLink, 'inspect'>,
    private readonly rigs: RigKeeper,
    private readonly onOtherRig: (name: string) => void,
  ) {}

  /** Call when the rig changes. A rig that the player has named is not swapped for another. */
  restart({ chosen }: { chosen: boolean }): void {
    this.likelierTable.value = undefined;
    this.round = { triedOthers: chosen, checking: false, modelsChecked: -Infinity };
  }

  watch({ state }: ViewStatus, seenModels: number): void {
    if (state === 'live') {
      this.rigs.prove();
      void this.checkScale(seenModels);
    } else if ((state === 'lost' || state === 'unusable') && !this.rigs.proven) void this.tryOtherRigs();
  }

  takeLikelierSize(): Carry | undefined {
    const [size, { rigs }] = [this.likelierTable.value, this];
    const carry = size && rigs.calibrate(resizeSetup(rigs.current!.setup, size), { as: 'same-table' });
    this.keepSize();
    return carry;
  }

  /** The player vouches for the rig's own. */
  keepSize(): void {
    if (this.likelierTable.value) this.rigs.settleScale();
    this.likelierTable.value = undefined;
  }

  private async tryOtherRigs(): Promise<void> {
    const { round } = this;
    const rigs = round.triedOthers ? [] : this.rigs.alternatives();
    round.triedOthers = true;
    if (rigs.length === 0) return;
    const index = await this.vision.inspect({ tool: 'recognise', rigs }).catch(() => -1);
    const found = this.rigs.alternatives().find(({ name }) => name === rigs[index]?.name);
    if (!found || round !== this.round || this.rigs.proven) return;
    this.onOtherRig(found.name);
  }

  private async checkScale(models: number): Promise<void> {
    const { round } = this;
    const rig = this.rigs.current;
    if (!rig || rig.scaleSettled || this.likelierTable.value || round.checking) return;
    if (models < Math.max(round.modelsChecked + MORE_MODELS, 1.5 * round.modelsChecked)) return;
    Object.assign(round, { checking: true, modelsChecked: models });
    const verdict = await this.vision.inspect({ tool: 'scale', setup: rig.setup }).catch(() => undefined);
    round.checking = false;
    if (!verdict) round.modelsChecked = -Infinity;
    if (!verdict || verdict.state === 'unknown' || round !== this.round) return;
    if (verdict.state === 'wrong') this.likelierTable.value = verdict.likeliest;
    else if (verdict.bases >= CONVINCING_BASES) this.rigs.settleScale();
  }
}
