import { isDeepStrictEqual } from 'node:util';
import { ARMY_FORMAT, modelsIn, type Army } from '../../game/army/army';
import { LIMITS } from '../../game/fields';
import { factsFrom, Known, type Facts } from '../../rules/lists/known';
import { refuse } from '../../game/refusal';
import type { PlayState } from '../../protocol/play';
import { messageOf } from '../../protocol/refusal';
import { libraryFile, sampleArmies } from '../../storage/armies/army-library';
import type { ArmyList } from '../../storage/armies/army-file';
import { KNOWN_FORMAT, knownFile } from '../../storage/armies/known-file';
import type { PlayHost } from '../play-session';

const MAX_ARMIES = 200;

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
  private own: readonly Army[] = [];
  private samples: readonly Army[] = [];
  private opened?: string;
  private unsaved = false;
  private writing: Promise<void> = Promise.resolve();

  constructor(private readonly host: PlayHost) {
    this.file = libraryFile(host.armyFolder);
    this.knownFile = knownFile(host.armyFolder);
  }

  async load(): Promise<void> {
    const [{ value, trouble }, facts, samples] = await Promise.all([
      this.file.load(),
      this.knownFile.load(),
      sampleArmies(),
    ]);
    this.host.notify('known-load', facts.trouble && `The remembered statistics could not be read. ${facts.trouble}`);
    if (facts.value) this.known.learn(facts.value);
    this.host.notify('army-load', trouble && `The saved armies could not be read. ${trouble}`);
    [this.own, this.samples] = [value?.armies ?? [], samples];
  }

  state(): Pick<PlayState, 'armies' | 'openArmy'> {
    const armies = this.all().map((army) => {
      const { name, side, units } = army;
      return { name, side, models: modelsIn(units), sample: this.samples.includes(army), game: units[0]?.game };
    });
    const open = this.opened === undefined ? undefined : this.find(this.opened);
    return { armies, openArmy: open && this.filled(open) };
  }

  get(name: string): Army {
    return this.filled(this.stored(name));
  }

  filled(army: Army): Army {
    return { ...army, units: army.units.map((unit) => this.known.filled(unit)) };
  }

  learn(facts: Facts): void {
    if (facts.units.length + facts.weapons.length === 0) return;
    this.known.learn(facts);
    void this.knownFile.save({ format: KNOWN_FORMAT, ...this.known.facts() }).then(
      () => this.host.notify('known-save', undefined),
      (error: unknown) =>
        this.host.notify('known-save', `The statistics can be used now, but they are not saved. ${messageOf(error)}.`),
    );
  }

  open(name: string | undefined): void {
    this.opened = name && this.get(name).name;
  }

  save(army: Army, replaces: string | undefined): void {
    const clash = this.find(army.name);
    if (clash && !isCalled(replaces ?? '')(clash))
      refuse('name-taken', `There is already an army called ${clash.name}.`);
    this.store([...this.own.filter((other) => !isCalled(replaces ?? '')(other)), army]);
    this.learn(factsFrom(army.units));
    this.opened = army.name;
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
    this.store([...this.own, ...added]);
    if (facts) this.learn(facts);
    return names;
  }

  /** Adds a file's armies with no preview, and opens the first. */
  import(list: ArmyList, fileName: string): void {
    const { ignored } = list;
    [this.opened] = this.add(list);
    const unused = `${fileName} was imported without these, which mean nothing to Tablesight: ${ignored.slice(0, 10).join(', ')}.`;
    this.host.notify('army-import', ignored.length > 0 ? unused.slice(0, 500) : undefined);
  }

  delete(name: string): void {
    const army = this.stored(name);
    if (!this.own.includes(army)) refuse('sample', 'A sample army cannot be deleted.');
    this.store(this.own.filter((other) => other !== army));
    this.opened = undefined;
  }

  async close(): Promise<void> {
    await Promise.all([this.writing, this.knownFile.settled()]);
    if (this.unsaved) this.store(this.own);
    await this.writing;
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
    return [...this.own, ...this.samples.filter(({ name }) => !this.own.some(isCalled(name)))];
  }

  private find(name: string): Army | undefined {
    return this.all().find(isCalled(name));
  }

  private store(armies: readonly Army[]): void {
    if (armies.length > MAX_ARMIES) refuse('limit', `Tablesight keeps at most ${MAX_ARMIES} armies; delete one first.`);
    this.own = armies;
    const report = (trouble?: string): void => {
      this.unsaved = trouble !== undefined;
      this.host.notify('army-save', trouble);
    };
    this.writing = this.file.save({ format: ARMY_FORMAT, armies: [...armies] }).then(
      () => report(),
      (error: unknown) => report(`The armies can be used now, but they are not saved. ${messageOf(error)}.`),
    );
  }
}
