import { useMemo, useRef, type ReactNode } from 'react';
import { capitalised } from '../../game/words/wording';
import type { Bounds } from '../../geometry/bounds';
import type { Camera } from '../../optics/camera';
import type { ImageSize } from '../../optics/lens';
import type { StreamKind } from '../../protocol/pages';
import type { PlayState } from '../../play/screens/play-state';
import { pick, useConnection, useTable } from '../connection/engine';
import { toneOfSide } from '../play/panels/Scoreboard';
import { toned, usePlay } from '../play/use-play';
import { cameraSheet, tableInPicture, wholeSheet } from '../stage/projection';
import { SceneryContext, Stage } from '../stage/Stage';
import { useSize } from '../widgets/use-size';
import { bannerPlace } from './banner-place';
import { OverheadScenery } from './OverheadScenery';
import './stream.css';

function turnParts({
  ruleset: { round, order, phases },
  turn,
  phase,
  active,
}: Pick<PlayState, 'ruleset' | 'turn' | 'phase' | 'active'>): string[] {
  const who = active && `${capitalised(active)}${order === 'alternating' ? ' to activate' : '’s turn'}`;
  return [`${round} ${turn}`, who, phases.length > 1 && phases[phase]].flatMap((part) => part || []);
}

function Banner({ place }: { place?: ReturnType<typeof bannerPlace> }): ReactNode {
  const play = usePlay(pick('ruleset', 'turn', 'phase', 'active', 'sides', 'scoreboard'));
  const { sides = [], objectives = [], unit } = play.scoreboard ?? {};
  return (
    <header className="stream-banner" data-edge={place?.edge} style={{ fontSize: place?.font, width: place?.width }}>
      <p role="status" aria-label="Turn and phase">
        {turnParts(play).map((part, i) => (
          <span key={i}>
            {i > 0 && <i> · </i>}
            {part}
          </span>
        ))}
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

/** Where the table is on a screen that the camera's whole picture is fitted into. */
function tableOnScreen(camera: Camera, screen: ImageSize): Bounds {
  const [{ width, height }, { minX, minY, maxX, maxY }] = [camera.image, tableInPicture(camera)];
  const scale = Math.min(screen.width / width, screen.height / height);
  const [left, top] = [(screen.width - scale * width) / 2, (screen.height - scale * height) / 2];
  return { minX: left + scale * minX, minY: top + scale * minY, maxX: left + scale * maxX, maxY: top + scale * maxY };
}

/** Viewers have no taps to keep and nothing to mend, so they hear only what is wrong. */
function Interruption(): ReactNode {
  const [isOpen, problem] = [useConnection() === 'open', useTable(({ trust }) => trust.problems[0]?.message)];
  const news = isOpen ? problem : 'Reconnecting to the table…';
  return (
    news && (
      <div className="banner warn" role="alert">
        {news}
      </div>
    )
  );
}

/** For an OBS browser source: the table, the overlay, the turn and the score, with no controls. */
export function StreamView({ kind }: { kind: StreamKind }): ReactNode {
  const { table, camera, mode } = useTable(pick('table', 'camera', 'mode'));
  const frame = useRef<HTMLDivElement>(null);
  const screen = useSize(frame);
  const place = kind === 'overlay' && camera ? bannerPlace(screen, tableOnScreen(camera, screen)) : undefined;
  return (
    <div className="stream" data-transparent={kind !== 'table'} ref={frame}>
      {kind === 'overlay' && camera && <OverVideo camera={camera} />}
      {table && mode === 'play' && <Banner place={place} />}
      {kind === 'table' && table && (
        <OverheadScenery table={table}>
          <Stage />
        </OverheadScenery>
      )}
      {table && kind !== 'score' && <Interruption />}
    </div>
  );
}
