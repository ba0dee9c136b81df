import { Fragment, type ReactNode } from 'react';
import type { SettingValue } from '../../../game/fields';
import { faultIn } from '../../../game/settings';
import type { PlayState } from '../../../play/screens/play-state';
import { pick, send } from '../../connection/engine';
import { Dialog } from '../../widgets/Dialog';
import { showToast } from '../../widgets/Toasts';
import { useKept } from '../../widgets/use-kept';
import { parseInches } from '../fields/typed-lengths';
import { usePlay } from '../use-play';

function SettingInput({ setting }: { setting: PlayState['settings'][number] }): ReactNode {
  const game = usePlay((play) => play.game);
  const { key, label, value } = setting;
  const [typed, setTyped] = useKept(`house rule ${key} in ${game}`);
  const set = (next: SettingValue): void => void (next !== value && send({ type: 'set-rule', key, value: next }));
  if (setting.kind === 'switch') {
    return (
      <input
        type="checkbox"
        aria-label={label}
        checked={value === true}
        onChange={({ target }) => set(target.checked)}
      />
    );
  }
  if (setting.kind === 'choice') {
    return (
      <select aria-label={label} value={String(value)} onChange={({ target }) => set(target.value)}>
        {setting.choices.map((choice) => (
          <option key={choice.value} value={choice.value}>
            {choice.label}
          </option>
        ))}
      </select>
    );
  }
  const number = parseInches(typed ?? String(value));
  const fault = number === undefined ? 'must be a number' : faultIn(setting, number);
  // A text that cannot be taken stays in the field, to be mended.
  const enter = (): void => {
    if (!typed?.trim() || number === value) setTyped(undefined);
    else if (fault) showToast(`${label} ${fault}. It is still ${value}.`);
    else void send({ type: 'set-rule', key, value: number! }).then((taken) => taken && setTyped(undefined));
  };
  return (
    <input
      aria-label={label}
      aria-invalid={fault !== undefined}
      inputMode="decimal"
      size={4}
      value={typed ?? String(value)}
      onChange={({ target }) => setTyped(target.value)}
      onBlur={enter}
      onKeyDown={({ key: pressed }) => pressed === 'Enter' && enter()}
    />
  );
}

/** Made from the ruleset's own descriptions of its settings. A change takes effect at once, and can be undone. */
export function HouseRules({ onClose }: { onClose(): void }): ReactNode {
  const { settings, ruleset } = usePlay(pick('settings', 'ruleset'));
  return (
    <Dialog title={`House rules: ${ruleset.name}`} onClose={onClose}>
      {settings.map((setting, i) => (
        <Fragment key={setting.key}>
          {setting.group !== settings[i - 1]?.group && <h3>{setting.group}</h3>}
          <label className="play-setting">
            <span>
              {setting.label} {setting.value !== setting.default && <span className="pill">changed</span>}
              {setting.help && <small className="muted">{setting.help}</small>}
            </span>
            <SettingInput setting={setting} />
          </label>
        </Fragment>
      ))}
    </Dialog>
  );
}
