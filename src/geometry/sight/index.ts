// All that code outside this folder may use.

// Terrain and models, prepared for looking.
export { DEFAULT_MODEL_HEIGHT, placeBody, type Body, type Figure } from './body';
export { buildScene, DEFAULT_EFFECTS, isOver, prismOf, type Effect, type Prism, type Scene } from './scene';

// For games that look from a model's eye, past solids and through areas.
export type { Sight } from './look';
export { Lookout } from './lookout';
export { TOUCHED_AREA_DEPTH } from './wedge';

// For games whose lines join any point of one body to any point of another, unless a screen stops them.
export { screenOf, Sightlines, type Screen } from './anywhere';
export { outlookPast } from './outlook-past';

// Terrain at the extremes of its error.
export { nudged } from './leeway';
export { liesBetween } from './lookout';

// The ground that is seen, in either kind of game.
export { viewshed } from './viewshed';
