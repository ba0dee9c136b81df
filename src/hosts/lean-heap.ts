import { setFlagsFromString } from 'node:v8';

/** On a machine with memory to spare, V8 lets garbage grow to hundreds of megabytes over a long game. */
export function keepHeapLean(): void {
  setFlagsFromString('--semi-space-growth-factor=1');
  setFlagsFromString('--heap-growing-percent=20');
}

/**
 * The environment for a long-lived child. Once glibc has freed one frame-sized block, it serves all such blocks from a
 * heap that seldom shrinks, unless its thresholds are fixed. Other allocators ignore these.
 */
export const LEAN_MALLOC = { MALLOC_MMAP_THRESHOLD_: '2000000', MALLOC_TRIM_THRESHOLD_: '4000000' };
