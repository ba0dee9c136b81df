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
  likelierTable?: TableSize;
  private round = { triedOthers: false, checking: false, modelsChecked: -Infinity };

  constructor(
    private readonly vision: Pick<VisionLink, 'inspect'>,
    private readonly rigs: RigKeeper,
    private readonly onNews: (news: 'other-rig' | 'scale') => void,
  ) {}

  /** Call when the rig changes. A rig that the player has named is not swapped for another. */
  restart({ chosen }: { chosen: boolean }): void {
    this.likelierTable = undefined;
    this.round = { triedOthers: chosen, checking: false, modelsChecked: -Infinity };
  }

  watch({ state }: ViewStatus, seenModels: number): void {
    if (state === 'live') {
      this.rigs.prove();
      void this.checkScale(seenModels);
    } else if ((state === 'lost' || state === 'unusable') && !this.rigs.proven) void this.tryOtherRigs();
  }

  /** Takes the size that the bases suggest, or vouches for the rig's own. */
  settleScale(resize: boolean): void {
    const { likelierTable, rigs } = this;
    if (!likelierTable) return;
    if (resize) rigs.calibrate(resizeSetup(rigs.current!.setup, likelierTable));
    rigs.settleScale();
    this.likelierTable = undefined;
  }

  private async tryOtherRigs(): Promise<void> {
    const { round } = this;
    const rigs = round.triedOthers ? [] : this.rigs.alternatives();
    round.triedOthers = true;
    if (rigs.length === 0) return;
    const index = await this.vision.inspect({ tool: 'recognise', rigs }).catch(() => -1);
    const found = this.rigs.alternatives().find(({ name }) => name === rigs[index]?.name);
    if (!found || round !== this.round || this.rigs.proven) return;
    this.rigs.useRig(found.name);
    this.onNews('other-rig');
  }

  private async checkScale(models: number): Promise<void> {
    const { round } = this;
    const rig = this.rigs.current;
    if (!rig || rig.scaleSettled || this.likelierTable || round.checking) return;
    if (models < Math.max(round.modelsChecked + MORE_MODELS, 1.5 * round.modelsChecked)) return;
    Object.assign(round, { checking: true, modelsChecked: models });
    const verdict = await this.vision.inspect({ tool: 'scale', setup: rig.setup }).catch(() => undefined);
    round.checking = false;
    if (!verdict) round.modelsChecked = -Infinity;
    if (!verdict || verdict.state === 'unknown' || round !== this.round) return;
    if (verdict.state === 'wrong') this.likelierTable = verdict.likeliest;
    else if (verdict.bases >= CONVINCING_BASES) this.rigs.settleScale();
    this.onNews('scale');
  }
}
