import type { ComponentProps, ReactNode } from 'react';
import type { Overlay } from '../../overlay/overlay';
import { Shapes } from './Shapes';

type LayersProps = Omit<ComponentProps<typeof Shapes>, 'shapes' | 'look'> & { readonly overlay: Overlay };

/** A layer is drawn again only when its own shapes change. */
export function Layers({ overlay, ...drawing }: LayersProps): ReactNode {
  return overlay.map(
    ({ name, shapes, look }) => look !== 'hidden' && <Shapes key={name} shapes={shapes} look={look} {...drawing} />,
  );
}
