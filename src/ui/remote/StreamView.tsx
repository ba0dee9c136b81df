import { useMemo, type ReactNode } from 'react';
import { capitalised } from '../../game/words/wording';
import type { Camera } from '../../optics/camera';
import type { StreamKind } from '../../protocol/pages';
import type { PlayState } from '../../play/screens/play-state';
import { pick, useTable } from '../connection/engine';
import { ViewBanner } from '../host/ViewBanner';
import { toneOfSide } from '../play/panels/Scoreboard';
import { toned, usePlay } from '../play/use-play';
import { cameraSheet, wholeSheet } from '../stage/projection';
import { SceneryContext, Stage } from '../stage/Stage';
import { OverheadScenery } from './OverheadScenery';
import './stream.css';

function turnText({
  ruleset: { round, order, phases },
  turn,
  phase,
  active,
}: Pick<PlayState, 'ruleset' | 'turn' | 'phase' | 'active'>): string {
  const who = active && `${capitalised(active)}${order === 'alternating' ? ' to activate' : '’s turn'}`;
  return [`${round} ${turn}`, who, phases.length > 1 && phases[phase]].filter(Boolean).join(' · ');
}

function Banner(): ReactNode {
  const play = usePlay(pick('ruleset', 'turn', 'phase', 'active', 'sides', 'scoreboard'));
  const { sides = [], objectives = [], unit } = play.scoreboard ?? {};
  return (
    <header className="stream-banner">
      <p role="status" aria-label="Turn and phase">
        {turnText(play)}
      </p>
      {sides.length > 0 && (
        <p role="status" aria-label="Score">
          {sides.map(({ side, score }) => (
            <span key={side} className="stream-side" style={toned(toneOfSide(play, side))}>
              {capitalised(side)} <b>{score}</b>{' '}
            </span>
          ))}
          <small>{unit}</small>
        </p>
      )}
      {objectives.length > 0 && (
        <ul aria-label="Objectives">
          {objectives.map(({ id, name, holder }) => (
            <li key={id} style={toned(toneOfSide(play, holder))} aria-label={`${name}: ${holder ?? 'nobody'}`}>
              {holder ? [...capitalised(holder)][0] : '–'}
            </li>
          ))}
        </ul>
      )}
    </header>
  );
}

/** The overlay as the camera sees the table, over its whole picture, so that it fits that camera's video. */
function OverVideo({ camera }: { camera: Camera }): ReactNode {
  const scenery = useMemo(
    () => ({ sheet: { ...cameraSheet(camera), focus: wholeSheet(camera.image) }, backdrop: null }),
    [camera],
  );
  return (
    <SceneryContext value={scenery}>
      <Stage />
    </SceneryContext>
  );
}

/** For an OBS browser source: the table, the overlay, the turn and the score, with no controls. */
export function StreamView({ kind }: { kind: StreamKind }): ReactNode {
  const { table, camera, mode } = useTable(pick('table', 'camera', 'mode'));
  return (
    <div className="stream" data-transparent={kind !== 'table'}>
      {kind === 'table' && table && (
        <OverheadScenery table={table}>
          <Stage />
        </OverheadScenery>
      )}
      {kind === 'overlay' && camera && <OverVideo camera={camera} />}
      {table && mode === 'play' && <Banner />}
      {table && kind !== 'score' && <ViewBanner />}
    </div>
  );
}
