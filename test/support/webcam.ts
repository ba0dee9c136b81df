import { closeSync, openSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { readPicture } from '../../src/storage/pictures/pictures';
import { scratchFolder } from './app';

/** Video-range BT.601, as webcams send it. */
export function toI420({ width, height, data }) {
  const frame = Buffer.alloc(width * height * 1.5);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const at = 4 * (y * width + x);
      frame[y * width + x] = 16.5 + 0.2568 * data[at] + 0.5041 * data[at + 1] + 0.0979 * data[at + 2];
      if (x % 2 || y % 2) continue;
      const mean = (i) => (data[i] + data[i + 4] + data[i + 4 * width] + data[i + 4 * width + 4]) / 4;
      const [red, green, blue] = [mean(at), mean(at + 1), mean(at + 2)];
      const chroma = width * height + (y / 2) * (width / 2) + x / 2;
      frame[chroma] = 128.5 - 0.1482 * red - 0.291 * green + 0.4392 * blue;
      frame[chroma + (width * height) / 4] = 128.5 + 0.4392 * red - 0.3678 * green - 0.0714 * blue;
    }
  }
  return frame;
}

/**
 * A Y4M video for Chromium to play as the webcam. It is one looping frame that `show` rewrites in place, so the test
 * decides when things move, however slow the machine is.
 */
export function webcamVideo(first, framesPerSecond = 10) {
  const path = join(scratchFolder(), 'webcam.y4m');
  const header = `YUV4MPEG2 W${first.width} H${first.height} F${framesPerSecond}:1 Ip A1:1 C420jpeg\nFRAME\n`;
  const write = (flags, bytes, position) => {
    const file = openSync(path, flags);
    writeSync(file, bytes, 0, bytes.length, position);
    closeSync(file);
  };
  const showI420 = (frame) => write('r+', frame, header.length);
  write('w', Buffer.from(header), 0);
  showI420(toI420(first));
  return { path, showI420, show: (picture) => showI420(toI420(picture)) };
}

const DEMO_FILES = ['1-deployed', '2-one-moved', '3-arm', '4-unit-moved', '5-casualties'];
export const demoPath = (step: number) => `demo/frames/${DEMO_FILES[step]}.jpg`;
export const demoPicture = (step: number) => readPicture(demoPath(step));
