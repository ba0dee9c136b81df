// Times the opening of large rosters, and the refusal of files that are no use. Each is read once, by a cold reader.
import { zipSync } from 'fflate';
import { parseArmyList } from '../../src/storage/armies/army-file';
import { profile, rosterOf, WATCH, xmlOf, type Element } from '../support/list-writers';
import { report } from './report';

const MB = 2 ** 20;
const TARGET = { most: 1500 };

/** 400 units, each with enough small profiles to make up 10 MB. Real rosters have longer texts, which are quicker. */
function largeRoster(written: (roster: Element) => string): Buffer {
  const withProfiles = (count: number): string => {
    const roster = rosterOf(Array.from({ length: 400 }, (_, i) => ({ ...WATCH[1], name: `Squad ${i}` })));
    for (const unit of (roster.forces as { selections: { profiles: Element[] }[] }[])[0].selections) {
      for (let i = 0; i < count; i++)
        unit.profiles.push(profile('Abilities', `Vigil ${i}`, { Description: 'It keeps watch. '.repeat(8) }));
    }
    return written(roster);
  };
  const [bare, one] = [0, 1].map((count) => withProfiles(count).length);
  return Buffer.from(withProfiles(Math.ceil((10 * MB - bare) / (one - bare))));
}

function timed(bytes: Uint8Array, outcome: RegExp): number {
  const start = performance.now();
  let said: string;
  try {
    said = `${parseArmyList(bytes, 'list').armies[0].units.length} units`;
  } catch (error) {
    said = (error as Error).message;
  }
  if (!outcome.test(said)) throw new Error(`Unexpected: ${said}`);
  return performance.now() - start;
}

const xml = largeRoster((roster) => xmlOf('roster', roster));
const bomb = Buffer.from(zipSync({ 'a.ros': new Uint8Array(100 * MB) }, { level: 1 }));
const lying = Buffer.from(bomb);
lying.writeUInt32LE(19 * MB, lying.lastIndexOf('PK\x01\x02') + 24);

report('A 10 MB roster, .ros', timed(xml, /^400 units/), 'ms', TARGET);
report('The same, .rosz', timed(zipSync({ 'a.ros': xml }, { level: 1 }), /^400 units/), 'ms', TARGET);
report(
  'A 10 MB roster, JSON',
  timed(
    largeRoster((roster) => JSON.stringify({ roster })),
    /^400 units/,
  ),
  'ms',
  TARGET,
);
report('Refusing a zip that unpacks to 100 MB', timed(bomb, /over the limit/), 'ms', TARGET);
report('The same, when it states a false size', timed(lying, /damaged/), 'ms', TARGET);
report('Refusing 10 MB of nested XML', timed(Buffer.from('<a>'.repeat(3.5 * MB)), /nested/), 'ms', TARGET);
report(
  'Refusing 10 MB of prose',
  timed(Buffer.from('It keeps watch, and waits.\n'.repeat(400_000)), /limit/),
  'ms',
  TARGET,
);
report(
  'Refusing 1 MB of brackets and digits',
  timed(Buffer.from(`${'1x (1 [2, '.repeat(290)}\n`.repeat(340)), /not an army list/),
  'ms',
  TARGET,
);
