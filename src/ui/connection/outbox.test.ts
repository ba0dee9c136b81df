import fc from 'fast-check';
import { afterEach, expect, it, vi } from 'vitest';
import { UNSETTLED } from '../../play/history/taps';
import { describeTap } from './describe-tap';
import { KEPT_MS, Outbox } from './outbox';

const units = ['Troopers', 'Warriors'].map((name) => ({ id: name, profile: { name } }));
const play = { game: 'g', turn: 5, phase: 1, live: true, units };
const tapOf = (what, command) => ({ command, label: describeTap(what, command, play), role: 'player', effect: 'game' });
const FIRE = tapOf('Fire', { type: 'move', move: { name: 'fire', unit: 'Troopers', target: 'Warriors' } });
const NEXT = tapOf('Next phase', { type: 'next-phase', turn: 5, phase: 1 });

let ids = 0;
function screen(stored = { text: undefined }) {
  const sent = [];
  const memory = { adopt: () => JSON.parse(stored.text ?? '[]'), keep: (taps) => (stored.text = JSON.stringify(taps)) };
  const outbox = new Outbox({ send: (one) => sent.push(one), newId: () => `id-${++ids}`, onNews() {}, memory });
  const answer = (fields = {}) => outbox.take({ type: 'reply', id: sent.at(-1).id, ...fields });
  const refuse = (code, message = code) => answer({ refusal: { code, message } });
  return { outbox, sent, stored, answer, refuse, types: () => sent.map(({ command }) => command.type) };
}
afterEach(() => vi.useRealTimers());

it('holds a kept shot, and the Next phase behind it, until the camera is back', () => {
  const { outbox, answer, refuse, types } = screen();
  for (const tap of [FIRE, NEXT]) void outbox.add(tap, play);
  outbox.hear({ live: false });
  refuse('paused');
  outbox.hear({ live: false });
  expect(outbox.news).toMatchObject({ kept: ['Fire (Troopers → Warriors)', 'Next phase'], held: { by: 'camera' } });
  outbox.hear({ live: true });
  answer();
  answer();
  expect([types(), outbox.news.kept, outbox.news.lost]).toEqual([['move', 'move', 'next-phase'], [], []]);
});

it('gives both up, and says so, if the shot is refused or the camera stays away', () => {
  for (const code of ['stale', 'paused']) {
    const { outbox, refuse, types } = screen();
    for (const tap of [FIRE, NEXT]) void outbox.add(tap, play);
    outbox.hear({ live: false });
    refuse(code);
    vi.useFakeTimers({ now: Date.now() + KEPT_MS + 1 });
    outbox.hear({ live: false });
    expect([types(), outbox.news.lost.map(({ label }) => label)]).toEqual([
      ['move'],
      ['Fire (Troopers → Warriors)', 'Next phase'],
    ]);
  }
});

it('takes a tap that follows its own Next phase as meant for the next phase', () => {
  const { outbox, sent, answer } = screen();
  outbox.hear(play);
  for (const tap of [NEXT, FIRE]) void outbox.add(tap, play);
  answer({ now: { game: 'g', turn: 5, phase: 2 } });
  expect(sent.map(({ seen }) => seen.phase)).toEqual([1, 2]);
});

it('drops an open question only on the player’s word', () => {
  const { outbox, sent, refuse } = screen();
  outbox.hear(play);
  void outbox.add(NEXT, play);
  refuse(UNSETTLED, 'One check\nAnother');
  outbox.hear(play);
  expect([sent.length, outbox.news.held.questions]).toEqual([1, ['One check', 'Another']]);
  outbox.goOn();
  expect(sent[1]).toMatchObject({ anyway: true, id: expect.not.stringMatching(`^${sent[0].id}$`) });
});

it('has every tap carried out once and in order, or reported, through cuts and reloads', () => {
  const events = fc.array(fc.constantFrom('tap', 'connect', 'cut', 'reload', 'carry out', 'refuse', 'answer'), {
    size: 'large',
  });
  fc.assert(
    fc.property(events, (script) => {
      let [now, made] = [screen(), 0];
      const [replies, done, lost, refusedAloud] = [new Map(), [], [], new Set()];
      const receive = (refusal?) => {
        const request = now.sent.at(-1);
        if (!request || replies.has(request.id)) return;
        const number = request.command.at[0];
        replies.set(request.id, { type: 'reply', id: request.id, refusal, number });
        if (!refusal) done.push(number);
      };
      const actions = {
        tap: () => void now.outbox.add(tapOf('Place', { type: 'add-objective', at: [made++, 0] }), play),
        connect: () => now.outbox.hear(play),
        cut: () => (now.outbox.cutOff(), now.sent.splice(0)),
        reload: () => (lost.push(...now.outbox.news.lost), (now = screen(now.stored))),
        'carry out': () => receive(),
        refuse: () => receive({ code: 'stale', message: 'Too late.' }),
        answer() {
          const [reply, before] = [replies.get(now.sent.at(-1)?.id), now.outbox.news.lost.length];
          if (!reply) return;
          now.sent.splice(0);
          now.outbox.take(reply);
          if (reply.refusal && now.outbox.news.lost.length === before) refusedAloud.add(reply.number);
        },
      };
      for (const event of script) actions[event]();
      for (let i = 0; i < made; i++) for (const event of ['connect', 'carry out', 'answer']) actions[event]();
      expect(done).toEqual([...new Set(done)].toSorted((a, b) => a - b));
      expect(done.length + refusedAloud.size + lost.length + now.outbox.news.lost.length).toBe(made);
    }),
  );
});
