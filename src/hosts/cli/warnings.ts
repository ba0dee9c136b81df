import { plainText } from '../../game/words/plain-text';
import type { TableSize } from '../../geometry/spaces';
import { describeWrongScale, type ScaleVerdict } from '../../optics/table-scale';

/** A line on standard error. It may quote a file, which must not command the terminal. */
export const printFault = (line: string): void => console.error(plainText(line));

/** A doubt about a file, which changes neither the output nor the exit code. */
export const warnOf = (path: string, message: string): void => printFault(`tablesight: warning: ${path}: ${message}`);

export function warnOfScale(setupPath: string, table: TableSize, verdict: ScaleVerdict): void {
  if (verdict.state === 'wrong') warnOf(setupPath, describeWrongScale(table, verdict.likeliest));
}
