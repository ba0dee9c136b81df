import { sameSide } from '../../game/units/units';
import type { PlayState } from '../../play/screens/play-state';
import { openStep } from './units/deployment';
import { isDeployed } from './use-play';

/** Each tab, and what the panel can show under it. */
export const TABS = {
  Playing: ['verdicts', 'ruler', 'score'],
  Table: ['table'],
  Game: ['armies', 'log', 'layouts', 'rules'],
} as const;

export type Tab = keyof typeof TABS;
export type Page = (typeof TABS)[Tab][number];
export type GamePage = (typeof TABS)['Game'][number];

export const tabOf = (page: Page): Tab =>
  (Object.keys(TABS) as Tab[]).find((tab) => TABS[tab].some((p) => p === page))!;

/** Whether a screen that opens now has a game to show, rather than the next step of deployment. */
export const canPlay = ({ units }: PlayState): boolean => units.some(isDeployed) && !openStep(units);

/** Whether a side has no army yet, or the first turn still lacks a unit that has never been placed. */
export const isDeploying = (play: PlayState): boolean =>
  !canPlay(play) ||
  play.sides.some(({ name }) => !play.units.some((unit) => sameSide(unit, { side: name }))) ||
  (play.turn === 1 && play.units.some(({ models, losses, waiting }) => models.length + losses + waiting === 0));
