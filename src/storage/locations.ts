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
