import { useEffect, useMemo, useState, type ReactNode } from 'react';
import type { TableSize } from '../../geometry/spaces';
import { TABLE_PICTURE_PATH } from '../../protocol/messages';
import { client, isFarSide, useTable } from '../connection/engine';
import { overheadSheet } from '../stage/projection';
import { SceneryContext } from '../stage/Stage';

/** Keeps the last picture until the next has loaded, so that a slow or lost connection leaves no gap. */
function TablePicture(): ReactNode {
  const pictureSerial = useTable((state) => state.pictureSerial);
  const [shown, setShown] = useState<string>();
  const [loading, setLoading] = useState(0);
  const [loaded, setLoaded] = useState(0);
  if (loading === loaded && loading !== pictureSerial) setLoading(pictureSerial);
  useEffect(() => {
    if (loading === 0) return;
    fetch(`${TABLE_PICTURE_PATH}?${client.query}`, { signal: AbortSignal.timeout(10_000) })
      .then(async (response) => response.ok && setShown(URL.createObjectURL(await response.blob())))
      .catch(() => undefined)
      .finally(() => setLoaded(loading));
  }, [loading]);
  useEffect(() => () => void (shown && URL.revokeObjectURL(shown)), [shown]);
  return (
    <div className={`backdrop ${isFarSide ? 'turned' : ''}`}>
      {shown && <img src={shown} alt="" draggable={false} />}
    </div>
  );
}

/** The table from above, as its player sees it, for screens that have no camera. */
export function OverheadScenery({ table, children }: { table: TableSize; children: ReactNode }): ReactNode {
  const cameraPosition = useTable((state) => state.cameraPosition);
  const scenery = useMemo(
    () => ({ sheet: overheadSheet(table, isFarSide, cameraPosition), backdrop: <TablePicture /> }),
    [table, cameraPosition],
  );
  return <SceneryContext value={scenery}>{children}</SceneryContext>;
}
