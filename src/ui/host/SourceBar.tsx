import { useState, type ReactNode } from 'react';
import { DEMO_STEPS, demoStep, showDemoStep } from '../capture/demo';
import type { Feed } from '../capture/feed';
import { useElementEvents } from '../widgets/use-element-events';
import { showFault } from '../widgets/Toasts';

function DemoBar({ canvas }: { canvas: HTMLCanvasElement }): ReactNode {
  const [step, setStep] = useState(demoStep);
  const go = (next: number): void => void showDemoStep(canvas, next).then(() => setStep(next), showFault);
  const following = DEMO_STEPS[step + 1];
  return (
    <div className="source-bar">
      <span className="muted">
        Demo table, picture {step + 1} of {DEMO_STEPS.length}: {DEMO_STEPS[step]!.title}.
      </span>
      <button disabled={step === 0} onClick={() => go(step - 1)}>
        Back
      </button>
      <button onClick={() => go(following ? step + 1 : 0)}>
        {following ? `Next: ${following.title.toLowerCase()}` : 'From the start'}
      </button>
    </div>
  );
}

const VIDEO_EVENTS = ['play', 'pause', 'timeupdate'];

function VideoBar({ video }: { video: HTMLVideoElement }): ReactNode {
  useElementEvents(video, VIDEO_EVENTS);
  return (
    <div className="source-bar">
      <button onClick={() => (video.paused ? void video.play() : video.pause())}>
        {video.paused ? 'Resume video' : 'Pause video'}
      </button>
      <input
        type="range"
        className="grow"
        aria-label="Place in the video"
        step="any"
        max={Number.isFinite(video.duration) ? video.duration : 0}
        value={video.currentTime}
        onChange={({ target }) => (video.currentTime = target.valueAsNumber)}
      />
    </div>
  );
}

/** Controls for a source that is not live: the demo's pictures, or a video file. */
export function SourceBar({ feed: { source, element } }: { feed: Feed }): ReactNode {
  if (source.kind === 'demo') return <DemoBar canvas={element as HTMLCanvasElement} />;
  return source.kind === 'video' && <VideoBar video={element as HTMLVideoElement} />;
}
