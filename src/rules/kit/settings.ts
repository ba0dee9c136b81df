import type { ChoiceSetting, NumberSetting, SwitchSetting } from '../../game/settings';

type Written = Omit<SwitchSetting, 'key'> | Omit<NumberSetting, 'key'> | Omit<ChoiceSetting, 'key'>;

type Keyed<Rule extends Written> = Rule extends { choices: readonly { value: infer Choice extends string }[] }
  ? ChoiceSetting<Choice>
  : Extract<SwitchSetting | NumberSetting, Pick<Rule, 'kind'>>;

/** House rules by the keys that games save them under, in the order that players see them. */
export const houseRules = <const Rules extends Record<string, Written>>(
  rules: Rules,
): { [Key in keyof Rules]: Keyed<Rules[Key]> } =>
  Object.fromEntries(Object.entries(rules).map(([key, rule]) => [key, { ...rule, key }])) as never;
