import { computed, signal } from '@preact/signals-core';
import { isDeepStrictEqual } from 'node:util';
import { ARMY_FORMAT, totalModelsIn, type Army } from '../../game/army/army';
import { LIMITS } from '../../game/fields';
import { factsFrom, Known } from '../../rules/lists/known';
import type { Facts, Lesson } from '../../game/army/facts';
import { refuse } from '../../game/refusal';
import type { LibraryState } from '../../protocol/state';
import { libraryFile, sampleArmies, type Library } from '../../storage/armies/army-library';
import type { ArmyList } from '../../storage/armies/army-file';
import { KNOWN_FORMAT, knownFile } from '../../storage/armies/known-file';
import { MAX_TEXT_BYTES, MEGABYTE } from '../../storage/disk/files';
import { Saves, type Unsaved } from '../../storage/disk/saves';
import type { Notify } from '../notices';

const MAX_ARMIES = 200;
/** Files fill no more than this of the remembered statistics. The players' own answers are never refused. */
const MAX_TAUGHT_BYTES = 50 * MEGABYTE;

const bytesIn = (value: unknown): number => Buffer.byteLength(`${JSON.stringify(value)}\n`);

const isCalled = (name: string) => (army: Army) => army.name.toLowerCase() === name.toLowerCase();
/** A side is the same in any letter case. */
const asStored = (army: Army): unknown => JSON.parse(JSON.stringify({ ...army, side: army.side.toLowerCase() }));

/**
 * The players' armies, the samples, and the statistics that fill the armies' gaps. An army is kept as its list gave it.
 * An edited sample is the player's own; deleting it brings the sample back.
 */
export class ArmyShelf {
  readonly known = new Known();
  private readonly file: ReturnType<typeof libraryFile>;
  private readonly knownFile: ReturnType<typeof knownFile>;
  private readonly own = signal<readonly Army[]>([]);
  private samples: readonly Army[] = [];
  private readonly opened = signal<string>();
  /** A new object after each change to what is known. */
  private readonly lessons = signal({ known: this.known });
  private readonly saves = new Saves('the armies', (cause) =>
    this.notify('army-save', cause && `The armies can be used now, but they are not saved. ${cause}.`),
  );
  private readonly knownSaves = new Saves('the remembered statistics', (cause) =>
    this.notify('known-save', cause && `The statistics can be used now, but they are not saved. ${cause}.`),
  );

  constructor(
    folder: string,
    private readonly notify: Notify,
  ) {
    this.file = libraryFile(folder);
    this.knownFile = knownFile(folder);
  }

  async load(): Promise<void> {
    const [{ value, trouble }, facts, samples] = await Promise.all([
      this.file.load(),
      this.knownFile.load(),
      sampleArmies(),
    ]);
    this.notify('known-load', facts.trouble && `The remembered statistics could not be read. ${facts.trouble}`);
    if (facts.value) this.known.learn(facts.value);
    this.notify('army-load', trouble && `The saved armies could not be read. ${trouble}`);
    [this.own.value, this.samples] = [value?.armies ?? [], samples];
  }

  readonly view = computed((): LibraryState => {
    const armies = this.all().map((army) => {
      const { name, side, units } = army;
      return { name, side, models: totalModelsIn(units), sample: this.samples.includes(army), game: units[0]?.game };
    });
    const open = this.opened.value === undefined ? undefined : this.find(this.opened.value);
    return { armies, openArmy: open && this.filled(open) };
  });

  get(name: string): Army {
    return this.filled(this.stored(name));
  }

  filled(army: Army): Army {
    const { known } = this.lessons.value;
    return { ...army, units: army.units.map((unit) => known.filled(unit)) };
  }

  learn(facts: Facts): void {
    if (facts.units.length + facts.weapons.length + (facts.rules?.length ?? 0) === 0) return;
    this.known.learn(facts);
    this.saveKnown();
  }

  unlearn(lesson: Lesson): void {
    this.known.unlearn(lesson);
    this.saveKnown();
  }

  private saveKnown(): void {
    this.lessons.value = { known: this.known };
    void this.knownSaves.save(() => this.knownFile.save({ format: KNOWN_FORMAT, ...this.known.facts() }));
  }

  open(name: string | undefined): void {
    this.opened.value = name && this.get(name).name;
  }

  save(army: Army, replaces: string | undefined): void {
    if (army.units.length === 0) refuse('empty-army', 'An army needs at least one unit.');
    const clash = this.find(army.name);
    if (clash && !isCalled(replaces ?? '')(clash))
      refuse('name-taken', `There is already an army called ${clash.name}.`);
    this.store([...this.own.value.filter((other) => !isCalled(replaces ?? '')(other)), army]);
    this.learn(factsFrom(army.units));
    this.opened.value = army.name;
  }

  /** Never replaces an army: a different one of the same name gets a number. Returns their names. */
  add({ armies, facts }: ArmyList, side?: string): string[] {
    const added: Army[] = [];
    const taken = (name: string): Army | undefined => this.find(name) ?? added.find(isCalled(name));
    const names = armies.map((army) => {
      for (let copy = 1; ; copy++) {
        const named = copy === 1 ? army : { ...army, name: `${army.name.slice(0, LIMITS.name - 6)} (${copy})` };
        const holder = taken(named.name);
        if (!holder) added.push({ ...named, side: side ?? named.side });
        if (!holder || this.isAlike(holder, named)) return named.name;
      }
    });
    if (facts) this.checkRoomFor(facts);
    if (added.length > 0) this.store([...this.own.value, ...added]);
    if (facts) this.learn(facts);
    return names;
  }

  /** Adds a file's armies with no preview, and opens the first. */
  import(list: ArmyList, fileName: string): void {
    const { ignored } = list;
    [this.opened.value] = this.add(list);
    const unused = `${fileName} was imported without these, which mean nothing to Tablesight: ${ignored.slice(0, 10).join(', ')}.`;
    this.notify('army-import', ignored.length > 0 ? unused.slice(0, 500) : undefined);
  }

  delete(name: string): void {
    const army = this.stored(name);
    if (!this.own.value.includes(army)) refuse('sample', 'A sample army cannot be deleted.');
    this.store(this.own.value.filter((other) => other !== army));
    this.opened.value = undefined;
  }

  async close(): Promise<Unsaved[]> {
    return (await Promise.all([this.saves.flush(), this.knownSaves.flush()])).flat();
  }

  private checkRoomFor(facts: Facts): void {
    const [now, then] = [this.known.facts(), new Known()];
    for (const some of [now, facts]) then.learn(some);
    if (bytesIn(then.facts()) > Math.max(MAX_TAUGHT_BYTES, bytesIn(now))) {
      const most = MAX_TAUGHT_BYTES / MEGABYTE;
      refuse('limit', `With this file the remembered statistics would be over ${most} MB, which is the limit.`);
    }
  }

  /** A list builder's army has no side of its own. */
  private isAlike(held: Army, army: Army): boolean {
    const side = army.units.some(({ game }) => game) ? held.side : army.side;
    return isDeepStrictEqual(asStored(this.filled(held)), asStored(this.filled({ ...army, side })));
  }

  private stored(name: string): Army {
    return this.find(name) ?? refuse('not-found', `There is no army called ${name}.`);
  }

  private all(): Army[] {
    return [...this.own.value, ...this.samples.filter(({ name }) => !this.own.value.some(isCalled(name)))];
  }

  private find(name: string): Army | undefined {
    return this.all().find(isCalled(name));
  }

  private store(armies: readonly Army[]): void {
    if (armies.length > MAX_ARMIES) refuse('limit', `Tablesight keeps at most ${MAX_ARMIES} armies; delete one first.`);
    const libraryOf = (some: readonly Army[]): Library => ({ format: ARMY_FORMAT, armies: [...some] });
    const [library, most] = [libraryOf(armies), MAX_TEXT_BYTES / MEGABYTE];
    // One that is already too large may still shrink.
    if (bytesIn(library) > MAX_TEXT_BYTES && bytesIn(library) > bytesIn(libraryOf(this.own.value)))
      refuse('limit', `With this one the saved armies would be over ${most} MB, which is the limit; delete one first.`);
    this.own.value = armies;
    void this.saves.save(() => this.file.save(library));
  }
}
