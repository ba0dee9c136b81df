/** The upper of the two middle values, where there are two; 0 of none. */
export const median = (values: ArrayLike<number>): number => new Float64Array(values).sort()[values.length >> 1] ?? 0;
