import { InvalidArgumentError, Option } from 'commander';
import { defaultDataFolder, defaultModelsFolder } from '../../storage/disk/locations';

export const setupOption = (): Option =>
  new Option('--setup <file>', "the table's size and its points in the picture").makeOptionMandatory();
export const modelsOption = (): Option =>
  new Option('--models <folder>', "the folder of the detector's ONNX files").default(defaultModelsFolder(), 'its own');
export const dataOption = (): Option =>
  new Option('--data <folder>', 'where calibrations, games and armies are saved').default(defaultDataFolder());
export const jsonOption = (): Option => new Option('--json', 'print JSON');

export function numberBetween(low: number, high: number): (text: string) => number {
  return (text) => {
    const value = text.trim() === '' ? NaN : Number(text.replace(',', '.'));
    if (value >= low && value <= high) return value;
    throw new InvalidArgumentError(`Give a number from ${low} to ${high}.`);
  };
}
