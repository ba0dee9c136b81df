// Plays filmed games through the engine and vision, answers as a player would, and counts the needless questions.
// TABLESIGHT_FOOTAGE, or the argument, is a folder with one folder for each game, or one such folder. A game has
// video.mp4, setup.json, game.json and truth.json: { fps, within, checks: [{ frame, places: { MODEL: [x, y] } }] }.
// A check is a still moment after a move, and lists every model that is left. It needs ffmpeg.
import { existsSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { centerOf } from '../../src/geometry/footprint';
import { apart } from '../../src/geometry/vector';
import { readJson } from '../support/app';
import { openFootage } from '../support/play-footage';
import { report } from './report';

/** Footage hurries from move to move. Players pause, which is when a question that was held back comes. */
const PAUSE_MS = 5000;
const NEEDLESS = {
  flashed: 'came and went unanswered',
  missing: 'a model that is in play was gone',
  join: 'new models, though none arrived',
  leader: 'a new leader, though none had fallen',
  other: 'of any other kind',
};
const OTHERS = {
  casualty: 'Needed: a casualty',
  successor: 'Needed: who takes over as leader',
  doubt: 'Needed: which is the leader, with a verdict at stake',
  unasked: 'Casualties that were not asked about',
  guess: 'Moves after which a model of the unit was a guess',
};

/** Answers questions, knowing where the models really are. Within a unit it does not matter which is which. */
class Player {
  readonly counts = Object.fromEntries(Object.keys({ ...NEEDLESS, ...OTHERS, moves: 0 }).map((kind) => [kind, 0]));
  private open = new Map();
  private check;

  constructor(
    private readonly footage,
    private readonly rosters: Map<string, string[]>,
    private readonly within: number,
  ) {}

  private get state() {
    return this.footage.engine.tableState.value;
  }

  /** Counts the questions that have gone by themselves. A paused view only hides them. */
  glance() {
    if (!this.state.play.live) return;
    const open = new Map(this.state.play.questions.map((question) => [question.id, question]));
    for (const question of this.open.values()) if (!open.has(question.id)) this.count('flashed', question.text);
    this.open = open;
  }

  async nameLeaders() {
    for (const { needsLeader, models } of this.state.play.units)
      if (needsLeader) await this.footage.play({ type: 'set-leader', model: models[0] });
  }

  /** Looks at the verdicts of each unit that has moved, and answers all that is asked. */
  async takeTurn(before, check) {
    this.check = check;
    const hasMoved = (id) => check.places[id] && apart(check.places[id], before.places[id]) > this.within;
    const moved = [...this.rosters].filter(([, ids]) => ids.some(hasMoved)).map(([unit]) => unit);
    this.counts.moves += moved.length;
    for (const unit of [...moved, undefined]) {
      await this.footage.play({ type: 'select', unit });
      if (this.state.play.guesses.some((guess) => guess.unit === unit)) this.count('guess', unit);
      await this.answerAll();
    }
    for (const unit of this.state.play.units) await this.removeUnasked(unit);
    await this.answerAll();
    this.open.clear();
  }

  private count(kind: string, what: string) {
    this.counts[kind]++;
    if (process.env.VERBOSE) console.log(`  near frame ${this.check?.frame ?? 0}, ${kind}: ${what}`);
  }

  private placesOf(unit) {
    return this.rosters.get(unit.id).flatMap((id) => (this.check.places[id] ? [this.check.places[id]] : []));
  }

  private distance(model: string, place) {
    const { state, footprint } = this.state.models.find(({ id }) => id === model);
    return state === 'missing' ? Infinity : apart(centerOf(footprint), place);
  }

  private async answerAll() {
    for (let question; (question = this.state.play.questions[0]);) {
      await this.answer(question);
      if (JSON.stringify(this.state.play.questions[0]) === JSON.stringify(question))
        throw new Error(`The answer did not settle "${question.text}"`);
    }
  }

  private async answer({ id, text, models, buttons }) {
    const { play } = this.footage;
    const unit = this.state.play.units.find((one) => one.models.includes(models[0]));
    const [kind] = id.split('-');
    if (kind === 'missing') return this.answerMissing(unit, models, text);
    if (kind === 'leader' || kind === 'doubt') {
      const hasFallen = unit.models.length < this.rosters.get(unit.id).length;
      this.count(kind === 'leader' && hasFallen ? 'successor' : kind, text);
      return play({ type: 'set-leader', model: unit.leader ?? models[0] });
    }
    this.count(kind === 'join' ? kind : 'other', text);
    const isRight = ({ command }) =>
      command.type === 'assign' &&
      command.models.every((model) =>
        this.placesOf({ id: command.unit }).some((place) => this.distance(model, place) <= this.within),
      );
    return play((buttons.find(isRight) ?? buttons.at(-1)).command);
  }

  private async answerMissing(unit, models: string[], text: string) {
    const places = this.placesOf(unit);
    const fallen = models.slice(0, Math.max(0, unit.models.length - places.length));
    this.count(fallen.length === models.length ? 'casualty' : 'missing', text);
    if (fallen.length > 0) await this.footage.play({ type: 'casualties', models: fallen });
    const emptiness = (place) =>
      Math.min(...unit.models.filter((id) => !fallen.includes(id)).map((id) => this.distance(id, place)));
    for (const model of models.slice(fallen.length)) {
      const to = places.reduce((a, b) => (emptiness(b) > emptiness(a) ? b : a));
      await this.footage.play({ type: 'move-model', model, to });
    }
  }

  private async removeUnasked(unit) {
    const places = this.placesOf(unit);
    const astray = (model) => Math.min(1000, ...places.map((place) => this.distance(model, place)));
    for (const model of unit.models.toSorted((a, b) => astray(a) - astray(b)).slice(places.length)) {
      this.count('unasked', `${model} of ${unit.id}`);
      await this.footage.play({ type: 'casualties', models: [model] });
    }
  }
}

async function playThrough(folder: string) {
  const [{ fps, within, checks }, { units }] = ['truth.json', 'game.json'].map((file) => readJson(join(folder, file)));
  const footage = await openFootage(folder);
  const player = new Player(footage, new Map(units.map(({ id, models }) => [id, models.map((one) => one.id)])), within);
  await player.nameLeaders();
  let frame = 0;
  for await (const picture of footage.pictures) {
    const at = checks.findIndex((check) => check.frame === frame);
    await footage.show(picture, at < 0 ? 1000 / fps : Math.max(PAUSE_MS, 1000 / fps), () => player.glance());
    if (at >= 0) await player.takeTurn(checks[Math.max(0, at - 1)], checks[at]);
    frame++;
  }
  await footage.close();
  return player.counts;
}

const needlessIn = (counts) => Object.keys(NEEDLESS).reduce((sum, kind) => sum + counts[kind], 0);

const root = process.argv[2] ?? process.env.TABLESIGHT_FOOTAGE;
if (!root) {
  console.log('Skipped: set TABLESIGHT_FOOTAGE to a folder of filmed games.');
  process.exit();
}
const folders = [root, ...readdirSync(root).map((name) => join(root, name))];
const games = folders.filter((folder) => existsSync(join(folder, 'truth.json')));
if (games.length === 0) throw new Error(`There is no game with a truth.json in ${root}.`);

const total = {};
for (const folder of games) {
  const counts = await playThrough(folder);
  report(`${basename(folder)}: needless questions in ${counts.moves} unit moves`, needlessIn(counts), '');
  for (const [kind, count] of Object.entries(counts)) total[kind] = (total[kind] ?? 0) + count;
}
for (const [kind, what] of Object.entries(NEEDLESS)) report(`Needless: ${what}`, total[kind], '');
for (const [kind, what] of Object.entries(OTHERS)) report(what, total[kind], '');
report(`Needless questions in 20 unit moves, of ${total.moves}`, (20 * needlessIn(total)) / total.moves, '', {
  most: 1,
});
// Vision's listeners for the camera have no other end than their process's.
process.exit();
