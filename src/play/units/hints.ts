import { describeBase, onBase } from '../../game/army/base';
import { trackFinder, trackOf } from '../../game/board/bindings';
import type { Game, Place } from '../../game/game';
import type { UnitId } from '../../game/ids';
import { byId, type LastSeen } from '../../game/board/miniature';
import { flatTerrain } from '../../game/table/levels';
import { sameSide } from '../../game/units/units';
import { moveFootprint, turnFootprint } from '../../geometry/footprint';
import type { Ruleset } from '../../rules/ruleset';
import type { TrackingHints } from '../../tracking/tracked-model';

/** Only once army lists account for both sides: half a list would pull the other side's bases to the wrong sizes. */
function listedSizes({ units }: Game): TrackingHints['baseSizes'] {
  if (units.some(({ base }) => !base) || units.every((unit) => sameSide(unit, units[0]!))) return undefined;
  const listed = units.flatMap((unit) => [unit, ...(unit.groups ?? [])]);
  const sizes = listed.flatMap(({ base }) => (base && base.shape !== 'hull' ? base : []));
  return [...new Map(sizes.map((size) => [describeBase(size), size])).values()];
}

/** Models added by hand, and those whose place the players have given, unless they have gone from it since. */
function pointedOut(game: Game, places: readonly LastSeen[]): TrackingHints['pointedOut'] {
  const [models, lastSeen] = [byId([...game.units.flatMap((unit) => unit.models), ...game.loose]), byId(places)];
  return game.bindings.flatMap((binding) => {
    const [{ fix }, model, track] = [binding, models.get(binding.model), trackOf(binding)];
    const place: Place | undefined = 'placed' in binding ? { footprint: binding.placed } : lastSeen.get(binding.track);
    if (!model || !place || (track && (!fix?.center || (place.missing && !fix.present)))) return [];
    let footprint = model.base ? onBase(place.footprint, model.base) : place.footprint;
    if (fix?.center) footprint = moveFootprint(footprint, fix.center);
    if (fix?.turnedDeg) footprint = turnFootprint(footprint, fix.turnedDeg);
    return { ...(track && { track }), footprint, elevation: fix?.elevation ?? place.elevation ?? 0 };
  });
}

/** What the tracker should know of a game, in its own ids. `places` are of every track that the game has had. */
export function hintsFor(
  ruleset: Ruleset,
  game: Game,
  places: readonly LastSeen[],
  activeUnit?: UnitId,
): TrackingHints {
  const tracksOf = trackFinder(game);
  return {
    units: game.units.map(({ id, models, leader }) => ({
      id,
      modelIds: tracksOf(models.map((model) => model.id)),
      leader: leader && tracksOf([leader])[0],
    })),
    activeUnit,
    casualties: tracksOf(game.casualties),
    named: tracksOf([...game.units.flatMap(({ models }) => models), ...game.loose].map(({ id }) => id)),
    pointedOut: pointedOut(game, places),
    usedIds: places.map(({ id }) => id),
    coherency: ruleset.coherency.gap(game),
    terrain: flatTerrain(game.terrain),
    baseSizes: listedSizes(game),
  };
}

/** The tracks for a new tracker to look for: all that were standing, wrecks included, and any that a unit misses. */
export function tracksToFind(game: Game, places: readonly LastSeen[]): LastSeen[] {
  const inUnits = new Set(trackFinder(game)(game.units.flatMap(({ models }) => models.map(({ id }) => id))));
  // The camera did lose these, and must know it if the players take back their word for them.
  const kept = new Set(game.bindings.flatMap((binding) => (binding.fix?.present && trackOf(binding)) || []));
  return places
    .filter(({ id, missing }) => !missing || inUnits.has(id))
    .map((place) => (kept.has(place.id) ? { ...place, missing: true } : place));
}
