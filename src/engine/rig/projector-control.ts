import { computed, signal } from '@preact/signals-core';
import type { Alignment, ProjectorShowing } from '../../protocol/state';
import type { AlignmentEvent } from '../../protocol/vision';
import type { RigKeeper } from './rig-keeper';
import type { VisionLink } from '../camera/vision-link';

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
    try {
      this.rigs.setProjector({ anchors });
    } catch {
      return {
        state: 'failed',
        message: 'The projector’s picture is mirrored. Set it to front projection, then align again.',
      };
    }
    const reach = coverage > 0.98 ? 'the whole table' : `${Math.round(coverage * 100)}% of the table`;
    return { state: 'aligned', message: `Aligned. The projector reaches ${reach}.` };
  }
}
