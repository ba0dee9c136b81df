import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import envPaths from 'env-paths';

/** This file runs from src/ in tests and from out/ when built, so look upward for the package. */
function findPackageRoot(folder: string): string {
  const isRoot = existsSync(join(folder, 'package.json')) || dirname(folder) === folder;
  return isRoot ? folder : findPackageRoot(dirname(folder));
}

const PACKAGE_ROOT = findPackageRoot(dirname(fileURLToPath(import.meta.url)));

/** A file or folder that ships with the app. */
export const shippedPath = (...parts: string[]): string => join(PACKAGE_ROOT, ...parts);

export const defaultModelsFolder = (): string => process.env.TABLESIGHT_MODELS ?? shippedPath('models');

/** Where calibrations and games are saved; the same for the desktop app and the web host. */
export const defaultDataFolder = (): string =>
  process.env.TABLESIGHT_DATA ?? envPaths('tablesight', { suffix: '' }).data;

/** Where fetched weights are kept. They belong to the machine, not to one folder of games. */
export const weightsFolder = (): string =>
  process.env.TABLESIGHT_WEIGHTS ?? join(envPaths('tablesight', { suffix: '' }).data, 'weights');

/** A folder of a player's own live networks need not hold the survey's too. */
export const surveyModelsFor = (modelsFolder: string): string =>
  existsSync(join(modelsFolder, 'survey-trunk.onnx')) ? modelsFolder : shippedPath('models');
