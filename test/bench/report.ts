export const percentile = (values: readonly number[], share: number) =>
  values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1];

/** Prints one figure. One that misses its target makes the benchmark exit with 1. */
export function report(what: string, value: number, unit: string, target: { most?: number; least?: number } = {}) {
  const { most = Infinity, least = -Infinity } = target;
  const met = value <= most && value >= least;
  const wanted = most < Infinity ? `at most ${most}` : least > -Infinity ? `at least ${least}` : undefined;
  const figure = `${Number(value.toPrecision(4 - Number(Math.abs(value) < 10)))} ${unit}`;
  console.log(
    `${what.padEnd(72)} ${figure.padEnd(14)} ${wanted ? `${met ? 'met' : 'MISSED'} (${wanted})` : ''}`.trimEnd(),
  );
  if (!met) process.exitCode = 1;
}
