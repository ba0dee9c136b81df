import { z } from 'zod';
import { profileSchema, type Weapon } from '../../game/army/army';
import { baseSchema } from '../../game/army/base';
import {
  footprintSchema,
  idSchema,
  inchesSchema,
  LIMITS,
  nameSchema,
  outlineSchema,
  terrainSchema,
} from '../../game/fields';
import {
  fixSchema,
  GAME_FORMAT,
  gameSchema,
  placeSchema,
  unitSchema,
  type Binding,
  type Model,
  type PlacedUnit,
  type Zone,
} from '../../game/game';
import { asPieceId, asTrackId, modelIdSchema, type ModelId } from '../../game/ids';
import { weaponRangeOf } from '../../game/army/loadout';
import { lastSeenSchema } from '../../game/board/miniature';
import type { SavedGame } from '../../game/history/saved-game';
import { statisticFields, statsAmong, type Statistic } from '../../game/army/statistics';
import { pieceFrom } from '../../geometry/piece';
import type { Ruleset } from '../../rules/ruleset';
import { conform } from '../disk/json';
import type { Migration } from './migrations';
import { FORMAT_1_FIELDS } from '../../rules/rulesets/format-1';

const oldModelSchema = placeSchema.extend({
  id: modelIdSchema,
  height: inchesSchema.optional(),
  weaponRange: inchesSchema.optional(),
  weapon: nameSchema.optional(),
});

const oldUnitSchema = profileSchema.partial().extend({
  ...unitSchema.pick({ id: true, side: true, leader: true, leaderless: true, losses: true, state: true }).shape,
  models: z.array(oldModelSchema).max(LIMITS.models),
  weaponRange: inchesSchema.optional(),
});
type OldUnit = z.infer<typeof oldUnitSchema>;

const oldGameSchema = gameSchema.omit({ format: true, loose: true, bindings: true }).extend({
  terrain: z
    .array(terrainSchema.extend({ id: idSchema.optional() }))
    .max(LIMITS.terrain)
    .default([]),
  units: z.array(oldUnitSchema).max(LIMITS.units),
  /** By side. */
  zones: z.record(nameSchema, outlineSchema).default({}),
  fixes: z
    .array(fixSchema.extend({ model: modelIdSchema, base: baseSchema.optional(), height: inchesSchema.optional() }))
    .default([]),
  added: z
    .array(z.object({ id: modelIdSchema, footprint: footprintSchema }))
    .max(LIMITS.models)
    .default([]),
  lastSeen: z.array(lastSeenSchema).optional(),
});
type OldGame = z.infer<typeof oldGameSchema>;

/** In format 1, a unit and each of its models may give a bare range in place of a weapon. */
function armed({ weaponRange, models, ...unit }: OldUnit): PlacedUnit {
  const listed = unit.weapons ?? (weaponRange === undefined ? undefined : [{ name: 'Weapon', range: weaponRange }]);
  const extra: Weapon[] = [];
  const equipped = models.map(({ weapon, weaponRange: own, ...given }) => {
    const model = { ...given, ...(listed?.some(({ name }) => name === weapon) && { weapons: [{ name: weapon! }] }) };
    const range = own ?? (model.weapons ? undefined : weaponRange);
    if (range === undefined || range === weaponRangeOf({ ...unit, weapons: listed }, model)) return model;
    const name = `${weapon ?? 'Weapon'} ${range}`.slice(-LIMITS.name);
    const same = extra.find((one) => one.name === name);
    if (same) same.count!++;
    else extra.push({ name, range, count: 1 });
    return { ...model, weapons: [{ name }] };
  });
  if (extra.length === 0) return { ...unit, weapons: listed, models: equipped };
  // Otherwise the others would be given the commonest of the extra weapons.
  const unarmed = listed?.length ? equipped : equipped.map((model) => ({ weapons: [], ...model }));
  return { ...unit, size: unit.size ?? models.length, weapons: [...(listed ?? []), ...extra], models: unarmed };
}

/** A model's id was its track's, and its corrections were kept apart from it. */
function identities(
  old: OldGame,
  inUnits: readonly ModelId[],
): { bindings: Binding[]; loose: Model[]; own(id: ModelId): Model } {
  const fixes = new Map(old.fixes.map((fix) => [fix.model, fix]));
  const added = new Map(old.added.map(({ id, footprint }) => [id, footprint]));
  const others = [...new Set([...added.keys(), ...fixes.keys()])].filter(
    (id) => !inUnits.includes(id) && !old.casualties.includes(id),
  );
  const bindings = [...new Set([...inUnits, ...others, ...old.casualties])].map((id): Binding => {
    const { seenAt, center, turnedDeg, elevation, present } = fixes.get(id) ?? {};
    const corrects = [center, turnedDeg, elevation, present].some((value) => value !== undefined);
    const fix = seenAt && corrects ? { seenAt, center, turnedDeg, elevation, present } : undefined;
    const placed = added.get(id);
    return placed ? { model: id, placed, fix } : { model: id, track: asTrackId(id), fix };
  });
  const own = (id: ModelId): Model => {
    const { base, height } = fixes.get(id) ?? {};
    return { id, ...(base && { base }), ...(height !== undefined && { height }) };
  };
  return { bindings, loose: others.map(own), own };
}

/** The number past which no id of the file lies. */
function lastSerialOf({ units, terrain, objectives, added, lastSerial }: OldGame): number {
  const ids = [...units, ...terrain, ...objectives, ...added].map(({ id }) => id ?? '');
  return Math.max(lastSerial, ...ids.map((id) => Number(/-(\d{1,9})$/.exec(id)?.[1] ?? 0)));
}

/** Turns a game that the first release saved, or a position written by hand, into format 2. */
export function gameFromFormat1(ruleset: Ruleset, statistics: readonly Statistic[]): Migration {
  const fields = statisticFields(statistics);
  const models = z.array(oldModelSchema.extend(fields)).max(LIMITS.models);
  const units = z.array(oldUnitSchema.extend(fields).extend({ models })).max(LIMITS.units);
  const schema = oldGameSchema.extend({ units });
  return (data) => {
    const game = converted(conform(schema, data) as unknown as OldGame, statistics);
    return FORMAT_1_FIELDS[ruleset.id]?.(game, (own) => conform(own, data)) ?? game;
  };
}

function converted(old: OldGame, statistics: readonly Statistic[]): SavedGame {
  const { fixes, added, ...kept } = old;
  const { bindings, loose, own } = identities(
    old,
    old.units.flatMap((unit) => unit.models.map(({ id }) => id)),
  );
  let lastSerial = lastSerialOf(old);
  const terrain = old.terrain.map((piece) => ({
    id: asPieceId(piece.id ?? `terrain-${++lastSerial}`),
    ...pieceFrom(piece),
  }));
  return {
    ...kept,
    format: GAME_FORMAT,
    terrain,
    zones: Object.entries(old.zones).map(([side, outline]): Zone => ({ name: side, side, region: [outline] })),
    units: old.units.map(armed).map((unit) => ({
      ...unit,
      // A saved game says where the camera last saw things, and a position written by hand does not.
      ...(!old.lastSeen && !unit.game && { complete: true as const }),
      stats: statsAmong(unit, statistics),
      models: unit.models.map((model) => ({
        ...model,
        height: model.height === unit.height ? undefined : model.height,
        stats: statsAmong(model, statistics),
        ...own(model.id),
      })),
    })),
    loose,
    bindings,
    lastSerial,
  };
}
