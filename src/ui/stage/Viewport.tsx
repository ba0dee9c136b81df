import { useRef, useState, type PointerEvent, type ReactNode } from 'react';
import { growBounds, joinBounds, type Bounds } from '../../geometry/bounds';
import { apart, average, clamp, subtract } from '../../geometry/vector';
import type { ImageSize } from '../../optics/lens';
import { useSize } from '../widgets/use-size';
import { wholeSheet, type SheetPoint } from './projection';

/** A pointer that moves fewer screen pixels than this has tapped. */
const TAP_SLOP = 8;
const MOST_ZOOM = 10;
const WHOLE = { zoom: 1, x: 0, y: 0 };
/** The share of the screen that a close-up fills. */
const CLOSE_UP = 0.8;

/** `pixel` is the size of one screen pixel in sheet units. */
interface ViewportProps {
  readonly size: ImageSize;
  readonly focus: Bounds;
  /** A part to zoom in on. The player may still zoom and pan from there. */
  readonly closeUp?: Bounds;
  readonly backdrop: ReactNode;
  children(pixel: number, zoom: number): ReactNode;
  /** Drawn on a layer of its own, which can change without the rest being painted again. */
  above?(pixel: number): ReactNode;
  onTap?(point: SheetPoint, pixel: number): void;
  /** Says whether a drag from this point is for `onDrag`; any other drag pans. */
  claimsDrag?(start: SheetPoint, pixel: number): boolean;
  onDrag?(path: readonly SheetPoint[], done: boolean, pixel: number): void;
  onHover?(point: SheetPoint | undefined): void;
}

interface Gesture {
  readonly start: SheetPoint;
  readonly path: SheetPoint[];
  readonly claimed: boolean;
  moved: boolean;
}

/** A part in the middle of the screen, or as near to that as leaves no room empty beside the picture. */
function viewOf(part: Bounds, focus: Bounds, size: ImageSize, screen: ImageSize, fit: number): typeof WHOLE {
  const fill = Math.min(screen.width / (part.maxX - part.minX), screen.height / (part.maxY - part.minY));
  const zoom = clamp((CLOSE_UP * fill) / fit, 1.01, MOST_ZOOM / 2);
  const shown = joinBounds(growBounds(part, size.width / 60), wholeSheet(size));
  const shift = (min: 'minX' | 'minY', max: 'maxX' | 'maxY', extent: number): number => {
    const half = Math.min(extent / (fit * zoom), shown[max] - shown[min]) / 2;
    return clamp((part[min] + part[max]) / 2, shown[min] + half, shown[max] - half) - (focus[min] + focus[max]) / 2;
  };
  return { zoom, x: shift('minX', 'maxX', screen.width), y: shift('minY', 'maxY', screen.height) };
}

/** A picture with an SVG layer over it, fitted to its parent. The wheel or a pinch zooms, and dragging pans. */
export function Viewport({ size, focus, closeUp, backdrop, children, above, ...handlers }: ViewportProps): ReactNode {
  const frame = useRef<HTMLDivElement>(null);
  const screen = useSize(frame);
  const [view, setView] = useState(WHOLE);
  const pointers = useRef(new Map<number, SheetPoint>());
  const gesture = useRef<Gesture>(undefined);

  const [focusWidth, focusHeight] = [focus.maxX - focus.minX, focus.maxY - focus.minY];
  const fit = Math.min(screen.width / focusWidth, screen.height / focusHeight);
  const [closedOn, setClosedOn] = useState<Bounds>();
  if (closeUp !== closedOn && fit > 0) {
    setClosedOn(closeUp);
    setView(closeUp ? viewOf(closeUp, focus, size, screen, fit) : WHOLE);
  }
  const scale = fit * view.zoom;
  const left = screen.width / 2 - ((focus.minX + focus.maxX) / 2 + view.x) * scale;
  const top = screen.height / 2 - ((focus.minY + focus.maxY) / 2 + view.y) * scale;

  const onScreen = ({ clientX, clientY }: { clientX: number; clientY: number }): SheetPoint => {
    const box = frame.current!.getBoundingClientRect();
    return [clientX - box.left, clientY - box.top];
  };
  const onSheet = ([x, y]: SheetPoint): SheetPoint => [(x - left) / scale - 0.5, (y - top) / scale - 0.5];

  /** Zooms about a screen point, and then shifts the picture by some screen pixels. */
  const adjust = (factor: number, [x, y]: SheetPoint, [dx, dy]: SheetPoint = [0, 0]): void =>
    setView((old) => {
      const zoom = clamp(old.zoom * factor, 1, MOST_ZOOM);
      const shift = (from: number, offset: number, moved: number, extent: number): number => {
        const most = (extent / 2) * Math.min(1, zoom - 1);
        return clamp(from + offset / (fit * old.zoom) - (offset + moved) / (fit * zoom), -most, most);
      };
      const panX = shift(old.x, x - screen.width / 2, dx, focusWidth);
      return { zoom, x: panX, y: shift(old.y, y - screen.height / 2, dy, focusHeight) };
    });

  const endGesture = (tapped: boolean): void => {
    const ended = gesture.current;
    gesture.current = undefined;
    if (ended?.moved && ended.claimed) handlers.onDrag?.([...ended.path], true, 1 / scale);
    else if (ended && !ended.moved && tapped) handlers.onTap?.(ended.path[0]!, 1 / scale);
  };

  const onDown = (event: PointerEvent): void => {
    const start = onScreen(event);
    event.currentTarget.setPointerCapture(event.pointerId);
    pointers.current.set(event.pointerId, start);
    if (pointers.current.size > 1 || event.button !== 0) return endGesture(false);
    const claimed = handlers.claimsDrag?.(onSheet(start), 1 / scale) ?? false;
    gesture.current = { start, path: [onSheet(start)], claimed, moved: false };
  };

  const onMove = (event: PointerEvent): void => {
    const point = onScreen(event);
    handlers.onHover?.(onSheet(point));
    if (!pointers.current.has(event.pointerId)) return;
    const before = [...pointers.current.values()];
    const after = [...pointers.current.set(event.pointerId, point).values()];
    const { current } = gesture;
    if (current) current.moved ||= apart(point, current.start) > TAP_SLOP;
    if (current && !current.moved) return;
    if (current?.claimed) {
      current.path.push(onSheet(point));
      return handlers.onDrag?.([...current.path], false, 1 / scale);
    }
    const spread = ([a, b]: SheetPoint[]): number => (a && b ? apart(a, b) || 1 : 1);
    adjust(spread(after) / spread(before), average(before), subtract(average(after), average(before)));
  };

  const onUp = (event: PointerEvent): void => {
    pointers.current.delete(event.pointerId);
    endGesture(event.type === 'pointerup');
  };

  return (
    <div className="viewport-frame">
      <div
        className="viewport"
        ref={frame}
        onPointerDown={onDown}
        onPointerMove={onMove}
        onPointerUp={onUp}
        onPointerCancel={onUp}
        onPointerLeave={() => handlers.onHover?.(undefined)}
        onWheel={(event) => adjust(Math.exp(-event.deltaY / 500), onScreen(event))}
      >
        <div className="sheet" style={{ left, top, width: size.width * scale, height: size.height * scale }}>
          {backdrop}
          <svg viewBox={`-0.5 -0.5 ${size.width} ${size.height}`} role="img" aria-label="The table">
            {children(1 / scale, view.zoom)}
          </svg>
          {above && (
            <svg viewBox={`-0.5 -0.5 ${size.width} ${size.height}`} aria-hidden>
              {above(1 / scale)}
            </svg>
          )}
        </div>
      </div>
      {view.zoom > 1 && (
        <button className="unzoom" onClick={() => setView(WHOLE)}>
          Whole table
        </button>
      )}
    </div>
  );
}
