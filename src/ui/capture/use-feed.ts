import { useCallback, useEffect, useRef, useState } from 'react';
import type { Source } from '../../protocol/source';
import { messageOf } from '../../protocol/refusal';
import { client, send, useHost } from '../connection/engine';
import { useStayAwake } from '../widgets/use-stay-awake';
import { CameraFeed } from './camera';
import { openDemo } from './demo';
import { sizeOf, type Feed } from './feed';
import { FrameSender } from './frame-sender';

const RECONNECT_MS = 1000;

export interface FeedControl {
  readonly feed?: Feed;
  readonly opening: boolean;
  /** Why there is no feed. */
  readonly problem?: string;
  open(opener: () => Promise<Feed>): void;
  close(): void;
}

/** Files cannot be opened again without the player choosing them. */
export function reopener(source: Source | undefined): (() => Promise<Feed>) | undefined {
  if (source?.kind === 'camera') return () => CameraFeed.open(source.label);
  return source?.kind === 'demo' ? openDemo : undefined;
}

/** Owns this window's source of pictures and keeps it connected to vision. It starts with the one used last. */
export function useFeed(): FeedControl {
  const vision = useHost((state) => state.vision);
  const [state, setState] = useState<Pick<FeedControl, 'feed' | 'opening' | 'problem'>>({ opening: false });
  const attempts = useRef(0);
  const { feed } = state;
  useStayAwake(feed?.source.kind === 'camera');

  const open = useCallback(async (opener: () => Promise<Feed>) => {
    const attempt = ++attempts.current;
    setState({ opening: true });
    try {
      if (!('VideoFrame' in window))
        throw new Error('This browser is too old to read video. Use a recent Chrome, Edge or Firefox.');
      const opened = await opener();
      const isLatest = (): boolean => attempt === attempts.current;
      const used = isLatest() && (await send({ type: 'use-source', source: opened.source, size: sizeOf(opened) }));
      if (!used || !isLatest()) opened.close();
      if (isLatest()) setState({ opening: false, feed: used ? opened : undefined });
    } catch (error) {
      if (attempt === attempts.current) setState({ opening: false, problem: messageOf(error) });
    }
  }, []);

  useEffect(() => {
    const opener = reopener(client.state?.rig.source);
    if (opener) void open(opener);
  }, [open]);

  useEffect(() => () => feed?.close(), [feed]);

  const captureUrl = vision.state === 'ready' ? vision.captureUrl : undefined;
  useEffect(() => {
    if (!feed || !captureUrl) return;
    const problem = 'Another Tablesight window has taken over the picture. Choose a source to take it back.';
    let sender: FrameSender;
    let timer: ReturnType<typeof setTimeout>;
    const connect = (): void => {
      sender = new FrameSender(feed, captureUrl, (takenOver) => {
        if (takenOver) setState({ opening: false, problem });
        else timer = setTimeout(connect, RECONNECT_MS);
      });
    };
    connect();
    return () => {
      clearTimeout(timer);
      sender.stop();
    };
  }, [feed, captureUrl]);

  return { ...state, open: (opener) => void open(opener), close: () => setState({ opening: false }) };
}
