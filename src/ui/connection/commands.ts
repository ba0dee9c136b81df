// Types alone: what a screen needs to know of a command as it runs comes with the state.
export type { Command, ResultOf } from '../../engine/commands';
