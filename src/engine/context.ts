import { commandsOn } from '../play/command';
import type { VisionLink } from './camera/vision-link';
import type { Displays } from './displays';
import type { AtMatch, MatchParts } from './match/context';
import type { ProjectorControl } from './rig/projector-control';
import type { RigKeeper } from './rig/rig-keeper';
import type { Table } from './table';

export interface EngineParts extends MatchParts {
  readonly table: Table;
  readonly rigs: RigKeeper;
  readonly vision: VisionLink;
  readonly projector: ProjectorControl;
  readonly displays: Displays;
}

/** Defines a command that acts on the camera, the projector or the rig. */
export const command = commandsOn<EngineParts & AtMatch>();
