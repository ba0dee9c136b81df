import fc from 'fast-check';

// Property tests explore the same cases on every run; set FUZZ_SEED to try others.
fc.configureGlobal({ seed: Number(process.env.FUZZ_SEED ?? 42) });
