import type { ReactNode } from 'react';
import { describeBase, onBase, parseBase, sizeRatio, type Base } from '../../../game/army/base';
import { describeFootprint, type Footprint } from '../../../geometry/footprint';
import { send, useTable } from '../../connection/engine';
import { ButtonRow, CommandButton } from '../fields/Buttons';
import { Entry } from '../fields/Entry';

const LARGE_BASES = [
  '50',
  '60',
  '65',
  '80',
  '90',
  '100',
  '130',
  '160',
  '60x35',
  '75x42',
  '90x52',
  '105x70',
  '120x92',
  '150x95',
  '170x105',
].map((size) => parseBase(size)!);
const OFFERED = 5;

/** The camera's own size first, and then the usual ones that are nearest to it. */
function likelyBases(footprint: Footprint): Base[] {
  const misfit = (base: Base): number =>
    sizeRatio(footprint, onBase(footprint, base)) + Number(base.shape !== footprint.shape) / 10;
  const bases = [
    parseBase(describeFootprint(footprint)) ?? [],
    LARGE_BASES.toSorted((a, b) => misfit(a) - misfit(b)),
  ].flat();
  return [...new Map(bases.map((base) => [describeBase(base), base])).values()].slice(0, OFFERED);
}

/** Asks for the size of a unit's large bases, where its list does not give it. The answer holds for the game. */
export function LargeBases(): ReactNode {
  const asked = useTable(({ models, play }) => {
    const unsized = models.filter((model) => model.unsized);
    const unit = play.units.findLast((one) => unsized.some(({ id }) => one.models.includes(id)));
    const [first, ...others] = unsized.filter(({ id }) => unit?.models.includes(id));
    const alike = others.filter(({ footprint }) => sizeRatio(footprint, first!.footprint) < 1.3);
    return (
      first && { name: unit!.profile.name, footprint: first.footprint, models: [first, ...alike].map(({ id }) => id) }
    );
  });
  if (!asked) return null;
  const { name, footprint, models } = asked;
  return (
    <section className="note play-note" aria-label="Base size">
      <p>
        Which base {models.length > 1 ? 'are the large models of' : 'is'} {name} on? The camera measures a large one
        only roughly.
      </p>
      <ButtonRow>
        {likelyBases(footprint).map((base, i) => (
          <CommandButton
            key={describeBase(base)}
            label={describeBase(base)}
            weight={i === 0 ? 'main' : undefined}
            command={{ type: 'resize-models', models, base }}
          />
        ))}
        <Entry
          label="Another base"
          placeholder="e.g. 100"
          parse={parseBase}
          onEnter={(base) => void send({ type: 'resize-models', models, base })}
        />
      </ButtonRow>
    </section>
  );
}
