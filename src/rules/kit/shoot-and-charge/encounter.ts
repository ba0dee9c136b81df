import { armouryOf, talliesOf, type Stock, type Tally } from '../../../game/army/armoury';
import type { Weapon } from '../../../game/army/army';
import type { PlacedGame, PlacedUnit } from '../../../game/game';
import type { ModelId } from '../../../game/ids';
import { settingOf, type SwitchSetting } from '../../../game/settings';
import { tapeIn } from '../../../game/table-rules';
import { Sightlines, type Screen } from '../../../geometry/sight';
import type { Point } from '../../../geometry/spaces';
import { reaches, type Tape } from '../../../geometry/tape';
import { apart } from '../../../geometry/vector';
import type { Battlefield, Fighter } from '../battlefield';
import { hasKeyword } from '../keywords';
import { Ruler, type Span } from '../ruler';
import { Ruling } from '../ruling';

/** Nothing is rounded, and height counts. */
export const PLAIN_DISTANCE: Tape = { roundsDown: false, countsHeight: true };

const ANSWERS = ['yes', 'no'] as const;
const yesOrNo = (yes: string, no: string) => (answer: (typeof ANSWERS)[number]) => (answer === 'yes' ? yes : no);
export const SIGHT = new Ruling('sight', 'Sight', ANSWERS, yesOrNo('Seen', 'Not seen'), {
  tag: 'sight?',
  question: 'how many models see it',
});
export const COVER = new Ruling('cover', 'Cover', ANSWERS, yesOrNo('In cover', 'No cover'), {
  tag: 'cover?',
  question: 'whether it has cover',
});

export const SAME_MODEL: SwitchSetting = {
  kind: 'switch',
  key: 'sameModel',
  group: 'Sight',
  label: 'Measure range only to models that are seen',
  default: false,
};

/** What a game in which each model takes its own aim says of sight and range. */
export interface Aiming {
  /** The folded keyword of weapons that need no sight. */
  readonly indirect: string;
  /** A limit that binds those weapons too. */
  mayAim?(firer: Fighter): boolean;
  /** False for a model that a clear line is not enough to see. */
  notices?(firer: Fighter, target: Fighter): boolean;
}

/** One ranged weapon against the target. */
export interface Aim {
  readonly weapon: Weapon;
  readonly tally: Tally;
  /** From each carrier that may shoot, if range allows. */
  readonly spans: readonly Span[];
  /** No more of them than there are carriers. */
  readonly inRange: readonly Span[];
}

export interface Volley {
  readonly seers: readonly Fighter[];
  /** A short one of the clear lines. */
  readonly line?: readonly [Point, Point];
  readonly aims: readonly Aim[];
  /** Changes with the verdict: whether anything is seen, and which weapons reach. */
  readonly gist: string;
}

export const isWithin = (span: Span, limit: number): boolean => reaches(PLAIN_DISTANCE, span.distance, limit);

/** Whether the camera's error could put a distance on the other side of a limit. */
export const isDoubtful = ({ distance, error }: Span, limit: number): boolean =>
  reaches(PLAIN_DISTANCE, distance - error, limit) !== reaches(PLAIN_DISTANCE, distance + error, limit);

export const shortestOf = (spans: readonly Span[]): Span | undefined =>
  spans.reduce((best, span) => (span.distance < best!.distance ? span : best), spans[0]);

/** One unit facing another, in a game where each model sees and measures for itself. */
export class Encounter {
  readonly ruler: Ruler;
  readonly sightlines: Sightlines;

  constructor(
    readonly game: PlacedGame,
    field: Battlefield,
    readonly shooter: PlacedUnit,
    readonly target: PlacedUnit,
    screens: readonly Screen[],
  ) {
    this.ruler = new Ruler(game, field, shooter, target, PLAIN_DISTANCE);
    this.sightlines = new Sightlines(screens, this.ruler.firers, this.ruler.targets);
  }

  /** What the players have said of this pair, if anything. */
  ruling(kind: typeof SIGHT): boolean | undefined {
    const value = kind.on(this.game, [this.shooter, this.target]);
    return value === undefined ? undefined : value === 'yes';
  }

  /** Whether the players' word on this pair, if they have given it, is yes for this model. */
  private ruledFor(kind: typeof SIGHT, { model }: Fighter): boolean | undefined {
    return this.ruling(kind) && (kind.modelsIn(this.game, [this.shooter, this.target])?.includes(model.id) ?? true);
  }

  /** Call it inside `ruler.judge`. Only the nearest carrier of each weapon can make the whole verdict a close call. */
  volley({ indirect, mayAim, notices }: Aiming): Volley {
    const { ruler, sightlines } = this;
    const ruled = this.ruling(SIGHT);
    let line: Volley['line'];
    const sees = (firer: Fighter, target: Fighter): boolean => {
      if (notices && !notices(firer, target)) return false;
      const clear = sightlines.look(firer, target).line;
      if (clear && (!line || apart(...clear) < apart(...line))) line = clear;
      return clear !== undefined;
    };
    const aimers = ruled || !mayAim ? ruler.firers : ruler.firers.filter(mayAim);
    // The model that one firer sees is the likeliest for its neighbour to see.
    let likeliest = ruler.closest.to;
    const seers = new Set<Fighter>();
    for (const firer of ruled === false ? [] : aimers) {
      if (ruled && !this.ruledFor(SIGHT, firer)) continue;
      if (!ruled) {
        if (sightlines.isWalledOff(firer)) continue;
        const seen = sees(firer, likeliest) ? likeliest : ruler.targets.find((target) => sees(firer, target));
        if (!seen) continue;
        likeliest = seen;
      }
      seers.add(firer);
    }

    const sameModel = settingOf(this.game, SAME_MODEL);
    const spanOf = (firer: Fighter): Span =>
      sameModel && !ruled
        ? ruler.between(
            [firer],
            ruler.targets.filter((target) => sees(firer, target)),
          )
        : ruler.nearestTo(firer);
    const spansWith = (stock: Stock): Span[] => {
      const [{ weapon }, carriers] = [stock, ruler.bearersOf(stock)];
      if (weapon.range === undefined || ruler.isWellBeyond(weapon.range)) return [];
      const spans = hasKeyword(weapon, indirect)
        ? carriers.filter((firer) => aimers.includes(firer)).map((firer) => ruler.nearestTo(firer))
        : carriers.filter((firer) => seers.has(firer)).map(spanOf);
      return stock.open > 0 ? spans.sort((a, b) => a.distance - b.distance) : spans;
    };
    const guns = armouryOf(this.shooter).filter(({ weapon }) => weapon.range !== 0);
    const spansBy = new Map(guns.map((stock) => [stock, spansWith(stock)]));
    const ableWith = (stock: Stock): ModelId[] =>
      spansBy.get(stock)!.flatMap((span) => (isWithin(span, stock.weapon.range!) ? span.from.model.id : []));
    const aims = talliesOf(guns, ableWith).map((tally): Aim => {
      const spans = spansBy.get(tally.stock)!;
      const inRange = spans.filter(({ from }) => tally.most.includes(from.model.id));
      return { weapon: tally.stock.weapon, tally, spans, inRange };
    });
    const reaching = aims.map(({ weapon, spans }) => {
      const nearest = shortestOf(spans);
      return nearest !== undefined && ruler.within(nearest, weapon.range!, `${weapon.name} range`);
    });
    return { seers: [...seers], line, aims, gist: [seers.size > 0, ...reaching].join() };
  }

  /** The seers that the target has cover against. */
  covered(seers: readonly Fighter[], hasCover: (firer: Fighter) => boolean): Fighter[] {
    return seers.filter((firer) => this.ruledFor(COVER, firer) ?? hasCover(firer));
  }
}

/** Works a thing out when it is first asked for. */
export function once<T>(work: () => T): () => T {
  let known: { value: T } | undefined;
  return () => (known ??= { value: work() }).value;
}

/** The tape of such a game, marked as the players want it. */
export const tapeOf = (game: PlacedGame): Tape => tapeIn(game, PLAIN_DISTANCE);
