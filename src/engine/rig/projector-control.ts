import { computed, signal } from '@preact/signals-core';
import { signedArea } from '../../geometry/polygon';
import { messageOf } from '../../protocol/refusal';
import type { Alignment, ProjectorShowing } from '../../protocol/state';
import type { AlignmentEvent } from '../../protocol/vision';
import type { RigKeeper } from './rig-keeper';
import type { VisionLink } from '../camera/vision-link';

/** The stripes look the same whichever of the two it is. */
const MIRRORED =
  'The camera’s picture or the projector’s is mirrored. Lay some writing on the table. If it reads backwards on this ' +
  'screen, turn off mirroring in the camera’s own app and mark the table again. If not, set the projector to front ' +
  'projection. Then align again.';

/** What the projector shows, and its automatic alignment, in which vision asks for one pattern after another. */
export class ProjectorControl {
  readonly showing = signal<ProjectorShowing>('overlay');
  readonly alignment = signal<Alignment | null>(null);
  readonly showsOverlay = computed(() => this.showing.value === 'overlay' && !this.vision.needsDark.value);

  constructor(
    private readonly vision: VisionLink,
    private readonly rigs: RigKeeper,
  ) {}

  /** Ends an alignment that is under way. */
  show(showing: Extract<ProjectorShowing, string>): void {
    [this.showing.value, this.alignment.value] = [showing, null];
    // The grid of the corner handles lights up the whole table.
    this.vision.pause(showing === 'corners');
  }

  startAligning(): void {
    [this.showing.value, this.alignment.value] = ['blackout', { state: 'running', progress: 0 }];
    this.vision.align();
  }

  /** Call when the camera or vision has gone. */
  abandon(): void {
    if (this.alignment.value?.state === 'running')
      this.hear({ state: 'failed', message: 'The alignment was interrupted. Try again.' });
  }

  hear(event: AlignmentEvent): void {
    if (this.alignment.value?.state !== 'running') return;
    if (event.state === 'running') {
      [this.showing.value, this.alignment.value] = [event.pattern, { state: 'running', progress: event.progress }];
      return;
    }
    this.show('overlay');
    this.alignment.value = event.state === 'failed' ? event : this.keep(event);
  }

  private keep({ anchors, coverage }: Extract<AlignmentEvent, { state: 'aligned' }>): Alignment {
    if (signedArea(anchors.map(({ at }) => at)) < 0) return { state: 'failed', message: MIRRORED };
    try {
      this.rigs.setProjector({ anchors });
    } catch (error) {
      return { state: 'failed', message: `The alignment cannot be used. ${messageOf(error)}` };
    }
    const reach = coverage > 0.98 ? 'the whole table' : `${Math.round(coverage * 100)}% of the table`;
    return { state: 'aligned', message: `Aligned. The projector reaches ${reach}.` };
  }
}
