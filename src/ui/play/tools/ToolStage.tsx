import { createContext, useContext, useLayoutEffect, useState, type ReactNode } from 'react';
import { Stage } from '../../stage/Stage';
import type { StageProps } from '../../stage/stage-props';

const IDLE: StageProps = {};
const SetStage = createContext<(props: StageProps) => void>(() => {});

/** One stage for whichever tool is among `children`, so that its zoom and its video outlast a change of tool. */
export function ToolStage({ children }: { children: ReactNode }): ReactNode {
  const [props, setProps] = useState(IDLE);
  return (
    <SetStage value={setProps}>
      <Stage {...props} />
      {children}
    </SetStage>
  );
}

/** Gives the stage its taps, drags and shapes for as long as it is mounted. One is mounted at a time. */
export function OnStage(props: StageProps): ReactNode {
  const setProps = useContext(SetStage);
  useLayoutEffect(() => {
    setProps(props);
    return () => setProps(IDLE);
  }, [props, setProps]);
  return null;
}
