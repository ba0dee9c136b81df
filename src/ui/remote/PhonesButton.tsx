import type { ReactNode } from 'react';
import { useHost } from '../connection/engine';
import { DialogButton } from '../widgets/DialogButton';
import { PhonesDialog } from './PhonesDialog';

/** Opens the codes, and says so whenever the app is listening to the network. */
export function PhonesButton(): ReactNode {
  const { endsAt, players } = useHost((state) => state.sharing);
  const label = <>Phones {endsAt !== undefined && <span className="listening">open · {players} joined</span>}</>;
  return (
    <DialogButton className="quiet" label={label}>
      {(close) => <PhonesDialog onClose={close} />}
    </DialogButton>
  );
}

/** For the screens that have no top bar, on which a restart may leave the host. */
export function ListeningBanner(): ReactNode {
  return (
    useHost(({ sharing }) => sharing.endsAt !== undefined) && (
      <div className="banner">
        <span>Tablesight is listening to the network, so that the phones of this game can come back.</span>
        <PhonesButton />
      </div>
    )
  );
}
