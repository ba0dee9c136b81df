import type { Screen } from './anywhere';
import { isOver, type Prism, type Scene } from './scene';
import type { Outlook } from './viewshed';

/** The outlook of a game whose lines join any two points of two bodies, and are stopped by these screens. */
export function outlookPast(scene: Scene, screens: readonly Screen[]): Outlook {
  const byPrism = new Map(
    screens.map((screen): [Prism, Screen] => [{ ...screen.whole(), effect: screen.spares ? 'area' : 'solid' }, screen]),
  );
  return {
    floors: scene.prisms,
    obstacles: [...byPrism.keys()],
    fromAnywhere: true,
    seesInto: isOver,
    depthThrough: (area, viewer) => (byPrism.get(area)!.spares!(viewer) ? Infinity : 0),
    instead: (area) => byPrism.get(area)!.instead?.() ?? [],
  };
}
