import { weightsFolder } from '../../src/storage/disk/locations';

/** The folder that `tablesight models` fills. Only the survey's own tests are given it. */
export const realWeightsFolder = (): string => process.env.TABLESIGHT_REAL_WEIGHTS ?? weightsFolder();
