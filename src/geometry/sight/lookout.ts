import { distanceToSegment } from '../boundary';
import { circleAround, type Circle } from '../nearest';
import type { Body } from './body';
import { look, type Sight } from './look';
import type { Prism } from './scene';

export const liesBetween = ({ center, radius }: Circle, a: Circle, b: Circle): boolean =>
  distanceToSegment(center, a.center, b.center) <= radius + Math.max(a.radius, b.radius);

/** Looks from the models of one group at those of another, past only the obstacles that could lie between them. */
export class Lookout {
  private readonly between: Prism[];

  constructor(obstacles: readonly Prism[], firers: readonly Body[], targets: readonly Body[]) {
    const [a, b] = [circleAround(firers), circleAround(targets)];
    this.between = obstacles.filter((prism) => liesBetween(prism, a, b));
  }

  look(firer: Body, target: Body): Sight {
    const sight = look(firer, target, this.between);
    // What hides one model usually hides its neighbour, so that prism is tried first from now on.
    const place = sight.view === 'blocked' && sight.obstacle ? this.between.indexOf(sight.obstacle) : 0;
    if (place > 0) this.between.unshift(...this.between.splice(place, 1));
    return sight;
  }
}
