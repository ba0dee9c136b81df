// Referees what `tablesight measure` finds in real photos, with nothing corrected, beside the same tables as labelled.
// TABLESIGHT_PHOTOS, or the argument, is a folder with one folder for each photo: photo.jpg, setup.json and truth.json:
// { models: [{ footprint }], terrain: [{ kinds, outline, height, walls?, floors? }], unsure: [outline] }.
// `kinds` are the plausible ones, the likeliest first. It needs the built app and the survey's weights.
import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { distanceBetween } from '../../src/geometry/distance';
import { centerOf } from '../../src/geometry/footprint';
import { polygonContains } from '../../src/geometry/polygon';
import { weighed } from '../../src/rules/doubt/weigh';
import { verdictsFor } from '../../src/rules/referee/turns';
import { rulesetOf } from '../../src/storage/games/game-file';
import { pairUp } from '../accuracy/score';
import { CLI, readJson } from '../support/app';
import { position } from '../support/play-positions';
import { report } from './report';

/** Bases within this of each other are one unit, so that no two units are engaged. */
const UNIT_GAP = 2;
const PROFILES = {
  m42: { leader: 'm0', awareness: 12, weaponRange: 24 },
  w40k: { move: 6, oc: 1, rules: ['infantry'], weapons: [{ name: 'Rifle', range: 24 }] },
};

const unitsOf = (models) =>
  models.reduce((units, model) => {
    const near = units.filter((unit) =>
      unit.some((one) => distanceBetween(one.footprint, model.footprint) <= UNIT_GAP),
    );
    return [...units.filter((unit) => !near.includes(unit)), [...near.flat(), model]];
  }, []);

/** The labelled terrain, with each piece as the kind of that rank, or else as its least likely. */
const terrainAs = (labelled, rank: number) =>
  labelled.map(({ kinds, outline, height, walls, floors }) => {
    const kind = kinds[rank] ?? kinds.at(-1);
    return { kind, outline, height, ...(kind === 'ruin' && { walls, floors }) };
  });

/** One unit's verdicts on each of the others. */
function verdictsOf(ruleset: string, table, terrain, units, shooter: number) {
  const fielded = units.map((models, i) => ({
    id: String(i),
    side: i === shooter ? 'red' : 'blue',
    models: models.map((model, n) => ({ ...model, id: `m${n}` })),
    ...PROFILES[ruleset],
  }));
  const game = position(ruleset, fielded, terrain, { table });
  const [rules, unit] = [rulesetOf(game), game.units[shooter]];
  return weighed(rules, game, unit, verdictsFor(rules, game, unit));
}

/** Whether the labels say too little: they give no model's elevation, and not every ruin's walls. */
function isUnlabelled(truth, shooters, targets): boolean {
  const raised = truth.terrain.flatMap(({ kinds, outline, floors = [] }) =>
    ['hill', 'building'].includes(kinds[0]) ? [outline] : floors.map((floor) => floor.outline),
  );
  const unknown = truth.terrain
    .filter(({ kinds, walls }) => kinds[0] === 'ruin' && !walls)
    .map(({ outline }) => outline);
  const centres = (unit) => unit.map(({ footprint }) => centerOf(footprint));
  const isCrossed = (points) =>
    centres(shooters).some((from) =>
      centres(targets).some(
        (to) => distanceBetween({ shape: 'polygon', points: [from, to, to] }, { shape: 'polygon', points }) === 0,
      ),
    );
  const isRaised = (at) => raised.some((outline) => polygonContains(outline, at));
  return centres([...shooters, ...targets]).some(isRaised) || [...truth.unsure, ...unknown].some(isCrossed);
}

function judge(folder: string, truth) {
  const setup = join(folder, 'setup.json');
  const { table } = readJson(setup);
  const command = [CLI, 'measure', join(folder, 'photo.jpg'), '--setup', setup, '--json'];
  const found = JSON.parse(execFileSync(process.execPath, command, { encoding: 'utf8' }));
  const pairs = new Map(pairUp(truth.models, found.models));
  const units = unitsOf(truth.models);
  // A model that was missed is put in, as a player would.
  const seen = units.map((unit) =>
    unit.map((model) => {
      const { footprint, elevation, uncertainty } = pairs.get(model) ?? model;
      return { footprint, elevation, uncertainty };
    }),
  );
  return Object.keys(PROFILES).flatMap((ruleset) =>
    units.flatMap((shooters, shooter) => {
      const labelled = [0, 1, 2].map((rank) =>
        verdictsOf(ruleset, table, terrainAs(truth.terrain, rank), units, shooter),
      );
      return verdictsOf(ruleset, table, found.terrain, seen, shooter).map(
        ({ unit, outcome, closeCall, doubts = [] }) => {
          const mayShoot = labelled.map((verdicts) => verdicts.find((one) => one.unit === unit).outcome === 'target');
          const isDecided = new Set(mayShoot).size === 1 && !isUnlabelled(truth, shooters, units[Number(unit)]);
          const isDoubted = Boolean(closeCall) || doubts.some(({ minor }) => !minor);
          const isWrong = mayShoot[0] !== (outcome === 'target');
          return { isDecided, isDoubted, isWrong, isSilentlyWrong: isWrong && !isDoubted };
        },
      );
    }),
  );
}

const root = process.argv[2] ?? process.env.TABLESIGHT_PHOTOS;
if (!root) {
  console.log('Skipped: set TABLESIGHT_PHOTOS to a folder of labelled photos.');
  process.exit();
}
const all = readdirSync(root).flatMap((name) => {
  const truth = readJson(join(root, name, 'truth.json'));
  if (!truth.terrain?.length || unitsOf(truth.models).length < 2) return [];
  const rows = judge(join(root, name), truth);
  const decided = rows.filter(({ isDecided }) => isDecided);
  const silent = decided.filter(({ isSilentlyWrong }) => isSilentlyWrong);
  console.log(`${name}: the labels decide ${decided.length} of ${rows.length}; ${silent.length} silently wrong`);
  return rows;
});
const percent = (rows, field: string) => (100 * rows.filter((row) => row[field]).length) / rows.length;
const decided = all.filter(({ isDecided }) => isDecided);
report('Verdicts that the labels decide', decided.length, `of ${all.length}`);
report('Wrong on whether the unit may be shot', percent(decided, 'isWrong'), '%');
report('Wrong, and with no doubt', percent(decided, 'isSilentlyWrong'), '%', { most: 0.7 });
report('In doubt', percent(decided, 'isDoubted'), '%', { most: 15 });
report('Of all, against the likeliest labels: wrong, and with no doubt', percent(all, 'isSilentlyWrong'), '%');
