import { setFlagsFromString } from 'node:v8';

/** On a machine with memory to spare, V8 lets garbage grow to hundreds of megabytes over a long game. */
export function keepHeapLean(): void {
  setFlagsFromString('--semi-space-growth-factor=1');
  setFlagsFromString('--heap-growing-percent=50');
}
