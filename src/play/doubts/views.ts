import { carries } from '../../game/army/loadout';
import type { PlacedGame } from '../../game/game';
import type { UnitId } from '../../game/ids';
import { unitById } from '../../game/units/units';
import type { Cure } from '../../rules/doubt/cure';
import type { Doubt } from '../../rules/ruleset';
import { buttonFor } from '../questions/draft';
import type { Button, DoubtView } from '../screens/play-state';

function pointing(game: PlacedGame, cure: Extract<Cure, { by: 'pointing' }>): Partial<DoubtView> {
  const { unit, weapon, among, mayHaveFallen } = cure;
  const { groups = [], models } = unitById(game, unit);
  const group = groups.find(
    (one) =>
      carries(one, weapon) && models.filter((model) => model.group === one.name && !model.mixedUp).length < one.size,
  );
  const fell: Button = { label: 'It has fallen', command: { type: 'carrier-fell', unit, weapon } };
  return { models: among, gives: { weapon, group: group?.name }, buttons: mayHaveFallen ? [fell] : [] };
}

function meansOf(game: PlacedGame, cure: Cure | undefined): Partial<DoubtView> {
  switch (cure?.by) {
    case 'tape':
      return { byTape: true };
    case 'checking':
      return { buttons: [{ label: 'The terrain is right', command: { type: 'check-terrain', id: cure.piece } }] };
    case 'following':
      return {
        buttons: [{ label: 'It has moved', weight: 'main', command: { type: 'follow-terrain', id: cure.piece } }],
      };
    case 'filling':
      return { lack: cure.lack };
    case 'pointing':
      return pointing(game, cure);
    case 'explaining': {
      const rules = cure.rules.map((name) => ({ name, effect: {} }));
      return { rules: cure.rules, buttons: [{ label: 'No', command: { type: 'explain-rules', rules } }] };
    }
    default:
      return {};
  }
}

/** One answer to these serves for every target. */
const SHARED: readonly (Cure['by'] | undefined)[] = ['filling', 'explaining', 'checking', 'following'];

/** Makes the function that describes one target's doubts after another's. A question that they share is put once. */
export function doubtDescriber(
  game: PlacedGame,
  focus: UnitId | undefined,
): (target: UnitId, doubts: readonly Doubt[]) => DoubtView[] {
  const asked = new Set<string>();
  return (target, doubts) =>
    doubts.map(({ tag, text, minor, controls = [], cure, line }, i): DoubtView => {
      const { buttons = [], ...means } = meansOf(game, cure);
      const [isFocus, key] = [target === focus, JSON.stringify(cure)];
      const hint = line && cure?.by === 'tape' ? ' Lay the tape along the orange line.' : '';
      const view = { id: `doubt-${target}-${tag}-${i}`, text: `${text}${hint}`, minor, models: [], buttons: [] };
      if (minor && !isFocus) return view;
      const own = controls.map(buttonFor);
      const isRepeat = SHARED.includes(cure?.by) && asked.has(key) && !isFocus;
      asked.add(key);
      // What the players see along this target's line is for it alone, whatever else has been asked.
      if (isRepeat) return own.length > 0 ? { ...view, buttons: own } : { ...view, isRepeat };
      return { ...view, ...means, buttons: [...own, ...buttons] };
    });
}
