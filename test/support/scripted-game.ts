// Five rounds by each game's own order of play, with no word to the app but the answers to what it asks.
import { ScriptedTable, type Squad, type Truth } from './scripted-table';

const ROUNDS = 5;
/** The shares of units that stay where they are, that run when they move, and that leave a fight. */
const [HOLDS, RUNS, FLEES] = [0.3, 0.25, 0.3];
/** Inches between bases that touch. */
const TOUCHING = 0.1;

function playing(scripted: ScriptedTable) {
  const { random, squads } = scripted;
  const isThere = (squad: Squad) => squad.models.length > 0 && !squad.inReserve;
  const foeOf = (squad: Squad) =>
    squads.find((other) => other.lane === squad.lane && other.side !== squad.side && isThere(other));
  const gapOf = (squad: Squad) =>
    foeOf(squad) ? squad.forward * (scripted.frontOf(foeOf(squad)) - scripted.frontOf(squad)) - 1 : Infinity;
  const roomFor = (squad: Squad, way: number) => {
    const edge = way * squad.forward > 0 ? 47 : 1;
    return Math.abs(edge - (way > 0 ? scripted.frontOf(squad) : scripted.rearOf(squad)));
  };
  const chance = (share: number) => random.next() < share;
  const shuffled = (some: Squad[]) =>
    some
      .map((squad) => ({ squad, at: random.next() }))
      .sort((a, b) => a.at - b.at)
      .map(({ squad }) => squad);
  const wound = (squad: Squad) => scripted.kill(squad, Math.min(squad.models.length, chance(0.6) ? 1 : 2));
  return {
    isThere,
    foeOf,
    gapOf,
    chance,
    shuffled,
    wound,
    standing: (side?: string) =>
      shuffled(squads.filter((squad) => isThere(squad) && (side ?? squad.side) === squad.side)),

    /** Toward its enemy, but no nearer than `keepsOff`. With a run, it goes up to `extra` farther than its Move. */
    async advance(squad: Squad, when: Truth, keepsOff: number, run?: { extra: number; marker: string }) {
      const runs = run && chance(RUNS);
      const wanted = runs ? squad.move + random.between(1, run.extra) : random.between(2.5, squad.move);
      const inches = Math.min(wanted, gapOf(squad) - keepsOff, roomFor(squad, 1));
      if (inches < 1.5) return false;
      await scripted.move(squad, inches, { ...when, marker: inches > squad.move + 0.5 ? run?.marker : undefined });
      if (chance(0.05)) await scripted.disturb();
      return inches > squad.move;
    },

    async flee(squad: Squad, when: Truth, least: number) {
      const inches = Math.min(random.between(least, squad.move), roomFor(squad, -1));
      if (inches >= least) await scripted.move(squad, -inches, when);
      return inches >= least;
    },

    charge: (squad: Squad, when: Truth, short = 0) =>
      scripted.move(squad, gapOf(squad) - TOUCHING - short, { ...when, marker: 'charge' }, { isExact: true }),

    async shoot(squad: Squad) {
      const [target] = shuffled(squads.filter((other) => isThere(other) && other.side !== squad.side));
      if (!isThere(squad) || !target || chance(0.3)) return;
      await scripted.point(squad);
      if (chance(0.35)) await wound(target);
    },

    async reinforce(turn: number) {
      for (const squad of squads.filter(({ inReserve }) => inReserve && turn === 2))
        await scripted.arrive(squad, 24 - 12 * squad.forward);
    },
  };
}

async function w40k(scripted: ScriptedTable, turn: number) {
  const play = playing(scripted);
  const isEngaged = (squad: Squad) => play.gapOf(squad) <= 2;
  for (const active of ['red', 'blue']) {
    const at = (phase: string, marker?: string): Truth => ({ turn, active, phase, marker });
    const barred = new Set<Squad>();
    for (const squad of play.standing(active)) {
      const isBarred = isEngaged(squad)
        ? play.chance(FLEES) && (await play.flee(squad, at('Movement', 'Fell Back'), 3))
        : !play.chance(HOLDS) && (await play.advance(squad, at('Movement'), 2.3, { extra: 6, marker: 'Advanced' }));
      if (isBarred) barred.add(squad);
    }
    for (const squad of scripted.squads.filter(({ inReserve, side }) => inReserve && side === active && turn === 2))
      await scripted.arrive(squad, 24 - 12 * squad.forward);
    for (const squad of play.standing(active)) await play.shoot(squad);
    for (const squad of play.standing(active)) {
      const roll = Math.ceil(6 * scripted.random.next()) + Math.ceil(6 * scripted.random.next());
      if (!barred.has(squad) && !isEngaged(squad) && play.gapOf(squad) <= roll)
        await play.charge(squad, at('Charge'), play.chance(0.5) ? 1.3 : 0);
    }
    for (const squad of play.standing().filter(isEngaged)) {
      const foe = play.foeOf(squad);
      if (!play.isThere(squad) || !foe) continue;
      if (play.gapOf(squad) > 1.2)
        await scripted.move(squad, play.gapOf(squad) - TOUCHING, at('Fight'), { isExact: true });
      if (play.chance(0.6)) await play.wound(foe);
      if (!play.isThere(foe)) await scripted.move(squad, scripted.random.between(1.5, 3), at('Fight'));
    }
  }
}

async function opr(scripted: ScriptedTable, turn: number) {
  const play = playing(scripted);
  await play.reinforce(turn);
  const [first, second] = (play.chance(0.5) ? ['red', 'blue'] : ['blue', 'red']).map(play.standing);
  const order = Array.from(
    { length: 2 * Math.max(first.length, second.length) },
    (_, i) => [first, second][i % 2][i >> 1],
  );
  for (const squad of order.filter(Boolean)) {
    if (!play.isThere(squad)) continue;
    const [when, foe] = [{ turn, phase: 'Activations', active: squad.side }, play.foeOf(squad)];
    if (play.gapOf(squad) <= 2 * squad.move && play.gapOf(squad) > 1.5 && play.chance(0.5)) {
      await play.charge(squad, when);
      for (const one of [foe, squad]) if (play.chance(0.6)) await play.wound(one);
      const after = play.isThere(foe) ? -1.05 : scripted.random.between(1.5, 3);
      if (play.isThere(squad)) await scripted.move(squad, after, when, { isExact: true });
    } else if (play.chance(HOLDS) || !(await play.advance(squad, when, 1.2, { extra: squad.move, marker: 'Rushed' })))
      await play.shoot(squad);
  }
}

/** Both sides move in one phase, unit by unit. */
const together =
  (phase: string, run: string | undefined, fled: string, shootsAtOnce: boolean) =>
  async (scripted: ScriptedTable, turn: number) => {
    const play = playing(scripted);
    const isEngaged = (squad: Squad) => play.gapOf(squad) < 0.5;
    for (const squad of play.standing()) {
      if (!play.isThere(squad)) continue;
      const when = { turn, phase };
      if (isEngaged(squad)) {
        if (play.chance(FLEES)) await play.flee(squad, { ...when, marker: fled }, 2.5);
      } else if (play.gapOf(squad) <= squad.move && play.gapOf(squad) > 1.5 && play.chance(0.5))
        await play.charge(squad, when);
      else if (!play.chance(HOLDS)) await play.advance(squad, when, 1.5, run && { extra: squad.move, marker: run });
      if (shootsAtOnce) await play.shoot(squad);
    }
    for (const squad of shootsAtOnce ? [] : play.standing()) await play.shoot(squad);
    for (const squad of play.standing())
      if (play.isThere(squad) && isEngaged(squad) && play.chance(0.6)) await play.wound(squad);
  };

const ROUND_OF = {
  w40k,
  opr,
  m42: together('Action', 'At The Double', 'falls back', true),
  woods: together('Movement', undefined, 'Disengage', false),
};

export async function playScriptedGame(ruleset: keyof typeof ROUND_OF, seed: number, rounds = ROUNDS) {
  const scripted = await ScriptedTable.deployed(ruleset, seed, ruleset === 'w40k' || ruleset === 'opr' ? 2 : 0);
  for (let turn = 1; turn <= rounds; turn++) await ROUND_OF[ruleset](scripted, turn);
  await scripted.table.close();
  const { taps, moves, isInStep } = scripted;
  return { taps, moves, isInStep };
}
