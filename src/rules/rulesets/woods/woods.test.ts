import { describe, expect, it } from 'vitest';
import { box, inchBase, position, refusalOf, unitAt } from '../../../../test/support/play-positions';
import type { PlacedGame as Game } from '../../../game/game';
import { unitById } from '../../../game/units/units';
import { weighedAlone } from '../../doubt/weigh';
import type { Move } from '../../ruleset';
import { nextPhase } from '../../referee/turn-flow';
import { makeMove } from '../../referee/turns';
import { woods } from '.';

const WOOD = box('woods', 4, [24, 6], [44, 36]);
const [OUTSIDE, EDGE, DEEP, DEEPER] = [10, 25, 30, 36];

const duel = (from: number, to: number, state = {}, terrain = [WOOD], settings = {}) =>
  position('woods', [unitAt('a', 'red', [[from, 20]]), unitAt('b', 'blue', [[to, 20]], { state })], terrain, {
    settings,
  });
const verdict = (game: Game, shooter = 'a', target = 'b') =>
  woods.verdict(game, unitById(game, shooter), unitById(game, target));
const play = (game: Game, ...moves: Move[]) => moves.reduce((now, move) => makeMove(woods, now, move).game, game);
const nextTurn = (game: Game) => woods.flow.phases.reduce((now) => nextPhase(woods, now).game, game);

describe('position', () => {
  it.each([
    [22.4, 'outside'],
    [22.5, 'edge'],
    [25.5, 'edge'],
    [25.6, 'deep'],
  ])('of a base at x = %s is %s', (x, expected) => {
    expect(verdict(duel(OUTSIDE, x)).facts.position).toBe(expected);
  });

  it('takes abutting woods as one, and the rim of a clearing as an edge', () => {
    expect(verdict(duel(OUTSIDE, 44, {}, [WOOD, box('woods', 4, [44, 6], [60, 36])])).facts.position).toBe('deep');
    const ring = [
      box('woods', 4, [20, 5], [50, 12]),
      box('woods', 4, [20, 28], [50, 35]),
      box('woods', 4, [20, 5], [27, 35]),
      box('woods', 4, [43, 5], [50, 35]),
    ];
    expect([23, 28, 35].map((x) => verdict(duel(OUTSIDE, x, {}, ring)).facts.position)).toEqual([
      'deep',
      'edge',
      'outside',
    ]);
  });

  it('is too close to call at the rim of the edge band, until the players rule', () => {
    const target = unitAt('b', 'blue', [{ footprint: inchBase([25.53, 20]), uncertainty: 0.1 }], {
      state: { order: 'move' },
    });
    const game = position('woods', [unitAt('a', 'red', [[OUTSIDE, 20]]), target], [WOOD]);
    const doubted = (game) => weighedAlone(woods, game, game.units[0], game.units[1]);
    const [deep, edge] = doubted(game).doubts![0].controls!;
    const ruled = [edge, deep].map(({ move }) => doubted(play(game, move)));
    expect(ruled.map(({ doubts, facts }) => [doubts, facts.result])).toEqual([
      [[], 'normal'],
      [[], 'blind'],
    ]);
  });
});

describe('the sighting table', () => {
  const roll = (pass: string, fail: string) => ({ pass, fail });

  it.each([
    ['edge, under orders', OUTSIDE, EDGE, { order: 'formation-change' }, 'normal'],
    ['edge, has fired', OUTSIDE, EDGE, { fired: true }, 'normal'],
    ['edge, sighted last turn', OUTSIDE, EDGE, { actedLastTurn: true, sightedLastTurn: true }, 'area'],
    ['edge, sighted but idle last turn', OUTSIDE, EDGE, { sightedLastTurn: true }, 'blind'],
    ['deep, has fired', OUTSIDE, DEEP, { fired: true }, 'area'],
    ['deep, charging', OUTSIDE, DEEP, { order: 'charge' }, 'blind'],
    ['same wood, quiet', DEEPER, DEEP, {}, roll('normal', 'blind')],
    ['same wood, fired last turn', DEEPER, DEEP, { firedLastTurn: true }, roll('normal', 'area')],
    ['same wood, fired blind at us', DEEPER, DEEP, { firedBlindAt: 'a' }, 'area'],
    ['same wood, charging', DEEPER, DEEP, { order: 'charge' }, 'normal'],
    ['same wood, hidden marker', DEEPER, DEEP, { hiddenMarker: true }, 'unseen'],
    ['same wood, hidden marker at 1 in', DEEP + 2, DEEP, { hiddenMarker: true }, roll('normal', 'blind')],
    ['out from the edge', EDGE, OUTSIDE, {}, 'normal'],
    ['out from deep', DEEP, OUTSIDE, {}, roll('normal', 'blind')],
  ])('%s', (_name, from, to, state, result) => {
    expect(verdict(duel(from, to, state)).facts.result).toEqual(result);
  });

  it('asks for no roll that cannot change the result', () => {
    const two = [WOOD, box('woods', 4, [2, 6], [18, 36])];
    expect(verdict(duel(DEEP, OUTSIDE, {}, two)).facts.result).toBe('blind');
    expect(verdict(duel(DEEP, OUTSIDE, { fired: true }, two)).facts.result).toEqual(roll('area', 'blind'));
  });

  it('needs a roll for a charge beyond the sighting limit', () => {
    const results = [5, 4].map(
      (sightingLimit) => verdict(duel(DEEPER, DEEP, { order: 'charge' }, [WOOD], { sightingLimit })).facts.result,
    );
    expect(results).toEqual(['normal', roll('normal', 'blind')]);
  });

  it('puts solids first, unless the players rule the view open', () => {
    const game = duel(OUTSIDE, 20, {}, [box('hill', 3, [14, 10], [17, 30])]);
    expect(verdict(game).facts.result).toBe('unseen');
    expect(verdict(play(game, { name: 'solids', unit: 'a', target: 'b', value: 'open' })).facts.result).toBe('normal');
  });

  it('compares exact distances', () => {
    expect([35, 35.01].map((x) => verdict(duel(OUTSIDE, x, {}, [])).facts.inRange)).toEqual([true, false]);
  });

  it('notes saving rolls and the artillery detriment', () => {
    const gun = unitAt('a', 'red', [[OUTSIDE, 20]], { rules: ['Artillery'] });
    const notes = (x: number, state = {}) =>
      verdict(position('woods', [gun, unitAt('b', 'blue', [[x, 20]], { state })], [WOOD])).facts.notes;
    expect(notes(50)).toEqual(['saving-rolls', 'artillery-detriment']);
    expect(notes(50, { order: 'charge' })).toEqual(['artillery-detriment']);
    expect(notes(20)).toEqual([]);
  });
});

describe('a turn', () => {
  it('carries what was sighted into the next turn, and no farther', () => {
    const moved = play(duel(OUTSIDE, EDGE), { name: 'order', unit: 'b', value: 'move' });
    const turns = [moved, nextTurn(moved), nextTurn(nextTurn(moved))];
    expect(turns.map((game) => verdict(game).facts.result)).toEqual(['normal', 'area', 'blind']);
  });

  it('does not count a unit as sighted that nobody outside could see', () => {
    const walled = duel(OUTSIDE, EDGE, { order: 'move' }, [WOOD, box('wall', 5, [15, 0], [16, 48])]);
    expect(nextTurn(walled).units[1].state).toMatchObject({ actedLastTurn: true, sightedLastTurn: false });
  });

  it('remembers a failed roll and the blind fire that followed', () => {
    const aim = { unit: 'a', target: 'b' };
    const start = duel(DEEPER, DEEP);
    expect(refusalOf(() => play(start, { name: 'fire', ...aim }))).toBe('needs-check');
    const game = play(start, { name: 'roll', ...aim, value: 'failed' }, { name: 'fire', ...aim });
    expect(refusalOf(() => play(game, { name: 'roll', ...aim, value: 'passed' }))).toBe('checked');
    expect(refusalOf(() => play(game, { name: 'fire', ...aim }))).toBe('spent');
    expect(verdict(game, 'b', 'a').facts.result).toBe('area');
    expect(verdict(nextTurn(game), 'b', 'a').facts.result).toEqual({ pass: 'normal', fail: 'area' });
  });
});

describe('fear of charge', () => {
  const charge = (from: number, to: number) => play(duel(from, to), { name: 'charge', unit: 'a', target: 'b' });
  const fearOf = (game: Game) => verdict(game).facts.fearOfCharge;

  it('comes at 3 in, or where the charger reaches the edge band if that is nearer', () => {
    expect(fearOf(charge(DEEP, 15))).toEqual({ distance: 3, beforeFiring: false });
    expect(fearOf(charge(DEEP, 22))).toEqual({ distance: 2.5, beforeFiring: true });
    expect(fearOf(charge(24, 22))).toEqual({ distance: 1, beforeFiring: true });
    expect(fearOf(charge(OUTSIDE, 15))).toBeUndefined();
  });

  it('must be tested before firing when it is under 3 in, unless the charge is called off', () => {
    const [game, reply] = [charge(DEEP, 22), { name: 'fire', unit: 'b', target: 'a' }];
    expect(woods.prompts(game)[0].text).toContain('at 2.5 in, before firing');
    expect(refusalOf(() => play(game, reply))).toBe('fear-first');
    expect(refusalOf(() => play(game, { name: 'fear', unit: 'b', value: 'passed' }, reply))).toBeUndefined();
    expect(woods.prompts(play(game, { name: 'order', unit: 'a', value: 'hold' }))).toEqual([]);
  });
});
