import { useEffect, useEffectEvent, useRef, useState } from 'react';
import type { Overlay } from '../../../overlay/overlay';
import type { Aid, AidView, Peek } from '../../../play/aids/aid';
import { client, pick, useTable } from '../../connection/engine';
import { ifAllowed } from '../../widgets/if-allowed';
import { showToast } from '../../widgets/Toasts';
import { usePlay } from '../use-play';

/** Between two questions while a finger drags. Nobody reads faster, and a phone may send only 15 commands a second. */
const PAUSE_MS = 125;
const PRIVATE = 'aids-private';

interface Request {
  readonly aid?: Aid;
  readonly peek: boolean;
}

export interface Aiding {
  /** What is shown on this screen, with the player's newest wish in `aid`, which the answer may not have caught up with. */
  readonly view?: AidView;
  readonly aid?: Aid;
  /** In place of the engine's overlay, while the aid is kept to this screen. */
  readonly overlay?: Overlay;
  readonly isPrivate: boolean;
  /** Another aid has been asked for. A tap on the one still shown would bring that back. */
  readonly isLeaving: boolean;
  ask(aid: Aid | undefined): void;
  /** The same for a step of a drag, which changes nothing on this screen until it is answered. */
  askInPassing(aid: Aid): void;
  setPrivate(on: boolean): void;
}

/** The aid on this screen: the one that all share, or one that only this screen is told about. */
export function useAid(): Aiding {
  const play = usePlay(pick('aid', 'live'));
  const [wantsPrivate, setWantsPrivate] = useState(() => ifAllowed(() => sessionStorage.getItem(PRIVATE)) === 'true');
  const [own, setOwn] = useState<Peek>();
  const [wish, setWish] = useState<Aid>();
  const queue = useRef<{ busy: boolean; next?: Request; newest?: Request }>({ busy: false });

  /** One question is out at a time, and of those that wait only the newest is sent. */
  const send = async (aid: Aid | undefined, peek: boolean): Promise<void> => {
    const { current } = queue;
    current.next = current.newest = { aid, peek };
    if (current.busy) return;
    current.busy = true;
    while (current.next) {
      const asked = current.next;
      current.next = undefined;
      const pause = new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
      if (asked.peek && !asked.aid) setOwn(undefined);
      else {
        const command = asked.peek
          ? ({ type: 'read-aid', aid: asked.aid! } as const)
          : ({ type: 'aid', aid: asked.aid } as const);
        const { result, refusal } = await client.request(command);
        if (refusal) showToast(refusal.message);
        else setOwn(asked.peek ? (result ?? undefined) : undefined);
      }
      await pause;
    }
    current.busy = false;
    setWish(undefined);
  };

  const view = own?.view ?? play.aid;
  const aid = wish && wish.kind === view?.aid.kind && wish.unit === view.aid.unit ? wish : view?.aid;
  const ask = (next: Aid | undefined, peek = next ? wantsPrivate : own !== undefined): void => {
    setWish(next);
    void send(next && { ...next, passing: undefined }, peek);
  };

  // Nobody tells this screen when its own answer is out of date.
  const refresh = useEffectEvent(() => {
    const { newest } = queue.current;
    if (own && newest?.peek && play.live) void send(newest.aid, true);
  });
  const isPrivate = own !== undefined;
  const grounds = useTable(({ models, play: { revision } }) => isPrivate && { models, revision });
  useEffect(() => refresh(), [grounds, play.live]);

  return {
    view: play.live ? view : undefined,
    aid,
    overlay: play.live ? own?.overlay : undefined,
    isLeaving: wish !== undefined && aid !== wish,
    isPrivate,
    ask: (next) => ask(next),
    askInPassing: (next) => void send({ ...next, passing: true }, wantsPrivate),
    setPrivate(on) {
      ifAllowed(() => sessionStorage.setItem(PRIVATE, String(on)));
      setWantsPrivate(on);
      if (on && !own) void client.request({ type: 'aid' });
      if (aid) ask(aid, on);
    },
  };
}
