import { useRef, useState, type ReactNode } from 'react';
import { boundsContain, boundsOf, growBounds } from '../../geometry/bounds';
import type { CameraPixel } from '../../geometry/spaces';
import { add, apart, subtract } from '../../geometry/vector';
import { sizeOf, type Feed } from '../capture/feed';
import { FeedPicture } from '../capture/FeedPicture';
import { wholeSheet, type SheetPoint } from '../stage/projection';
import { Viewport } from '../stage/Viewport';
import { arrowStep, useKeyDown } from '../widgets/shortcuts';
import { Magnifier } from './Magnifier';

/** In screen pixels. */
const GRAB = 16;
const NUDGE = 0.5;
/** As a share of the picture's width. */
const WIDE_MARGIN = 0.3;

interface PointPickerProps {
  readonly feed: Feed;
  readonly points: readonly CameraPixel[];
  /** Indices of the points to show as wrong. */
  readonly wrong?: readonly number[];
  /** The view takes these in. A point that is placed by hand is in view already, and must not shift the picture. */
  readonly framed?: readonly CameraPixel[];
  /** Shows room round the picture, for corners that lie outside it. */
  readonly wide: boolean;
  /** `pixel` is the size of a screen pixel, in camera pixels. */
  onAdd(point: CameraPixel, pixel: number): void;
  onMove(index: number, point: CameraPixel): void;
  children?(pixel: number, hover: CameraPixel | undefined): ReactNode;
}

/** The camera's picture with numbered points on it: click to add one, drag or use the arrow keys to move it. */
export function PointPicker(props: PointPickerProps): ReactNode {
  const { feed, points, framed = [], wrong = [], wide, onAdd, onMove, children } = props;
  const [hover, setHover] = useState<CameraPixel>();
  const [chosen, setChosen] = useState<number>();
  const dragged = useRef<{ index: number; from: CameraPixel }>(undefined);
  const size = sizeOf(feed);
  const room = growBounds(wholeSheet(size), wide ? WIDE_MARGIN * size.width : 0);
  const shown = boundsOf([[room.minX, room.minY], [room.maxX, room.maxY], ...framed]);
  const focus = growBounds(shown, size.width / 40);
  const active = chosen !== undefined && chosen < points.length ? chosen : points.length - 1;
  const asPixel = ([x, y]: SheetPoint): CameraPixel => [x, y];
  const pointNear = (place: SheetPoint, pixel: number): number =>
    points.findIndex((point) => apart(point, asPixel(place)) < GRAB * pixel);

  useKeyDown((event) => {
    const step = arrowStep(event);
    if (!step || !points[active]) return;
    const moved = add(points[active], [step[0] * NUDGE, step[1] * NUDGE]);
    onMove(active, moved);
    setHover(moved);
  });

  return (
    <div className="point-picker">
      <Viewport
        size={size}
        focus={focus}
        backdrop={<FeedPicture feed={feed} />}
        onHover={(place) => dragged.current ?? setHover(place && asPixel(place))}
        onTap={(place, pixel) => {
          const index = pointNear(place, pixel);
          setChosen(index < 0 ? undefined : index);
          if (index < 0) onAdd(asPixel(place), pixel);
        }}
        claimsDrag={(start, pixel) => pointNear(start, pixel) >= 0}
        onDrag={(path, done, pixel) => {
          const index = dragged.current?.index ?? pointNear(path[0]!, pixel);
          const { from } = (dragged.current ??= { index, from: points[index]! });
          const moved = add(from, asPixel(subtract(path.at(-1)!, path[0]!)));
          onMove(index, moved);
          setChosen(index);
          setHover(moved);
          if (done) dragged.current = undefined;
        }}
      >
        {(pixel) => (
          <>
            {children?.(pixel, hover)}
            {points.map(([x, y], i) => (
              <g
                key={i}
                className={`marker ${wrong.includes(i) ? 'wrong' : ''} ${i === active ? 'active' : ''}`}
                transform={`translate(${x} ${y}) scale(${pixel})`}
              >
                <circle r={11} />
                <path d="M-11 0h8M3 0h8M0 -11v8M0 3v8" />
                <text x={x < size.width / 2 ? 20 : -20} y={y < size.height / 2 ? 27 : -16}>
                  {i + 1}
                </text>
              </g>
            ))}
          </>
        )}
      </Viewport>
      {hover && boundsContain(wholeSheet(size), hover) && <Magnifier feed={feed} at={hover} />}
    </div>
  );
}
