import type { SettingValue } from './fields';
import type { Game } from './game';

interface Described {
  readonly key: string;
  readonly label: string;
  readonly help?: string;
  /** The heading that it goes under. */
  readonly group: string;
}

export interface SwitchSetting extends Described {
  readonly kind: 'switch';
  readonly default: boolean;
}

export interface NumberSetting extends Described {
  readonly kind: 'number';
  readonly default: number;
  readonly min: number;
  readonly max: number;
}

export interface ChoiceSetting<Choice extends string = string> extends Described {
  readonly kind: 'choice';
  readonly default: Choice;
  readonly choices: readonly { readonly value: Choice; readonly label: string }[];
}

/** A house rule, described well enough for the app to make its control. */
export type Setting = SwitchSetting | NumberSetting | ChoiceSetting;

export const settingOf = <S extends Setting>(game: Pick<Game, 'settings'>, setting: S): S['default'] =>
  (game.settings[setting.key] ?? setting.default) as S['default'];

/** What is wrong with a value for a setting, if anything. */
export function faultIn(setting: Setting, value: SettingValue): string | undefined {
  if (setting.kind === 'switch') return typeof value === 'boolean' ? undefined : 'must be true or false';
  if (setting.kind === 'number') {
    const fits = typeof value === 'number' && value >= setting.min && value <= setting.max;
    return fits ? undefined : `must be a number from ${setting.min} to ${setting.max}`;
  }
  const values = setting.choices.map((choice) => choice.value);
  return values.some((choice) => choice === value) ? undefined : `must be one of ${values.join(', ')}`;
}
