import type { Feed } from './feed';
import { paintPicture } from './files';

/** Rendered pictures of one game. They go through the same detector and tracker as a camera's frames. */
export const DEMO_STEPS = [
  { file: '1-deployed.jpg', title: 'Both armies are deployed' },
  { file: '2-one-moved.jpg', title: 'One trooper moves' },
  { file: '3-arm.jpg', title: 'A player reaches in' },
  { file: '4-unit-moved.jpg', title: 'A whole unit has moved' },
  { file: '5-casualties.jpg', title: 'Two casualties are removed' },
] as const;

const STEP_KEY = 'demo-step';

export function demoStep(): number {
  const step = Number(localStorage.getItem(STEP_KEY));
  return step in DEMO_STEPS ? step : 0;
}

export async function showDemoStep(canvas: HTMLCanvasElement, step: number): Promise<void> {
  await paintPicture(canvas, `/demo/${DEMO_STEPS[step]!.file}`);
  localStorage.setItem(STEP_KEY, String(step));
}

export async function openDemo(): Promise<Feed> {
  const element = document.createElement('canvas');
  await showDemoStep(element, demoStep());
  return { source: { kind: 'demo', label: 'Demo table' }, element, close: () => undefined };
}
