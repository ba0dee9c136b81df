import { calibrate } from '../../optics/calibrate';
import type { Camera } from '../../optics/camera';
import type { ImageSize } from '../../optics/lens';
import { checkQuad } from '../../optics/point-order';
import { DEFAULT_PROJECTOR, type ProjectorSettings } from '../../optics/projector';
import { SetupError, type Setup } from '../../optics/setup';
import { sameFile, sameSource, type Source } from '../../protocol/commands';
import { messageOf, Refusal } from '../../protocol/refusal';
import type { RigState } from '../../protocol/state';
import type { TableFeatures } from '../../protocol/vision';
import { shippedPath } from '../../storage/disk/locations';
import { RIGS_FORMAT, rigsFile, type Rig, type SavedRigs } from '../../storage/rig/rigs';
import type { SavedFile } from '../../storage/disk/saved-file';
import { readSetupFile } from '../../storage/rig/setup-file';
import type { PlayHost } from '../play-session';

const MOST_RIGS = 50;

/** No picture matches these, so the player is asked whether the grid fits. */
const UNRECOGNISABLE: TableFeatures = { places: [], descriptors: '' };

/** The saved rigs, and the one in use. Every change is saved at once. */
export class RigKeeper {
  source?: Source;
  /** Absent while the source has no calibration. */
  current?: Rig;
  camera?: Camera;
  /** False from when a saved rig is taken up until the picture, or the player, shows that it fits. */
  proven = false;
  private saved: SavedRigs = { format: RIGS_FORMAT, rigs: [] };
  private readonly file: SavedFile<SavedRigs>;

  constructor(
    dataFolder: string,
    private readonly notify: PlayHost['notify'],
  ) {
    this.file = rigsFile(dataFolder);
  }

  async load(): Promise<void> {
    const { value, trouble } = await this.file.load();
    this.notify('rigs-damaged', trouble);
    this.saved = value ?? this.saved;
    const [last] = this.saved.rigs;
    if (last) this.resume(last, last.source);
  }

  close(): Promise<void> {
    return this.file.settled();
  }

  get modelsFolder(): string | undefined {
    return this.saved.modelsFolder;
  }

  setModelsFolder(modelsFolder: string | undefined): void {
    this.write({ modelsFolder });
  }

  state(): Omit<RigState, 'learned' | 'likelierTable'> {
    const { name, setup, projector = DEFAULT_PROJECTOR } = this.current ?? {};
    const saved = this.saved.rigs.map(({ name, source, setup }) => ({ name, source, table: setup.table }));
    return { name, source: this.source, setup, camera: this.camera, projector, saved };
  }

  /** Takes up the rig last used with this source, if there is one. The demo brings its own set-up. */
  async useSource(source: Source, size: ImageSize): Promise<void> {
    const demo = source.kind === 'demo' ? await readSetupFile(shippedPath('demo', 'setup.json')) : undefined;
    const { rigs } = this.saved;
    const rig =
      rigs.find((other) => sameFile(other.source, source)) ?? rigs.find((other) => sameSource(other.source, source));
    [this.current, this.camera] = [undefined, undefined];
    if (rig) this.resume(rig, source);
    this.source = source;
    if (demo) this.calibrate({ ...demo, image: size });
  }

  useRig(name: string): void {
    const rig = this.saved.rigs.find((other) => other.name === name);
    if (!rig) throw new Refusal('no-such-rig', `There is no saved set-up called "${name}".`);
    this.resume(rig, this.source && sameSource(this.source, rig.source) ? this.source : rig.source);
  }

  /** What vision needs to follow the table. An unproven rig always comes with features to check the picture against. */
  forVision(): { setup?: Setup; features?: TableFeatures } {
    const { setup, features } = (this.camera && this.current) ?? {};
    return { setup, features: features ?? (setup && !this.proven ? UNRECOGNISABLE : undefined) };
  }

  /** The source's other rigs that could be recognised in its picture. */
  alternatives(): (Rig & { features: TableFeatures })[] {
    return this.saved.rigs.flatMap(({ features, ...rig }) =>
      features && rig.name !== this.current?.name && this.source && sameSource(rig.source, this.source)
        ? [{ ...rig, features }]
        : [],
    );
  }

  /** The rig fits the picture. One that was found by a file's name is from now on found by its contents. */
  prove(): void {
    const { current, source } = this;
    if (this.proven || !current || !source) return;
    this.proven = true;
    if (source.fingerprint !== current.source.fingerprint) this.keep({ ...current, source });
  }

  settleScale(): void {
    this.keep({ ...this.calibrated(), scaleSettled: true });
  }

  /** `features` are kept only when the table was found again by them; new clicks make the old ones wrong. */
  calibrate(setup: Setup, features?: TableFeatures): void {
    const { source, current } = this;
    if (!source) throw new Refusal('no-source', 'Choose a camera, photo or video first.');
    const image = setup.image!;
    const { camera } = calibrate(setup, image);
    const { width, depth } = current?.setup.table ?? {};
    const sameTable = width === setup.table.width && depth === setup.table.depth;
    const projector = { ...(current?.projector ?? DEFAULT_PROJECTOR), ...(sameTable ? {} : { anchors: undefined }) };
    // A rig that did not fit the picture may be another photo's, or this camera's over another table; so it is kept.
    const replaces = this.proven || features || source.kind === 'demo' || (source.kind === 'camera' && sameTable);
    const name = current && replaces ? current.name : this.unusedName(source.label || source.kind);
    const scaleSettled = source.kind === 'demo' || (features && current?.scaleSettled);
    [this.camera, this.proven] = [camera, true];
    this.keep({ name, source, setup: { ...setup, image } as Rig['setup'], features, projector, scaleSettled });
  }

  setFeatures(features: TableFeatures | undefined): void {
    if (this.current && features !== this.current.features) this.keep({ ...this.current, features });
  }

  setProjector(settings: Partial<ProjectorSettings>): void {
    const rig = this.calibrated();
    for (const quad of [settings.anchors?.map(({ inches }) => inches), settings.anchors?.map(({ at }) => at)]) {
      if (quad) checkQuad(quad, (corner) => `projector corner ${corner + 1}`);
    }
    this.keep({ ...rig, projector: { ...rig.projector, ...settings } });
  }

  /** The copy stays as the rig is now; later changes go to the one in use. */
  saveCopy(name: string): void {
    const rig = this.calibrated();
    if (name === rig.name) return;
    if (this.saved.rigs.some((other) => other.name === name)) {
      throw new Refusal(
        'name-taken',
        `A set-up called "${name}" exists already. Delete it first, or pick another name.`,
      );
    }
    this.write({ rigs: this.saved.rigs.toSpliced(1, 0, { ...rig, name }) });
  }

  delete(name: string): void {
    if (name === this.current?.name) throw new Refusal('rig-in-use', 'That set-up is in use.');
    this.write({ rigs: this.saved.rigs.filter((rig) => rig.name !== name) });
  }

  private calibrated(): Rig {
    if (!this.current) throw new Refusal('not-calibrated', "Mark the table's corners first.");
    return this.current;
  }

  private unusedName(name: string, count = 1): string {
    const candidate = count === 1 ? name : `${name} (${count})`;
    return this.saved.rigs.some((rig) => rig.name === candidate) ? this.unusedName(name, count + 1) : candidate;
  }

  private resume(rig: Rig, source: Source): void {
    this.source = source;
    this.proven = sameFile(source, rig.source);
    try {
      this.camera = calibrate(rig.setup, rig.setup.image).camera;
    } catch (error) {
      if (!(error instanceof SetupError)) throw error;
      this.camera = undefined;
      this.notify('rig-unusable', `The set-up "${rig.name}" must be marked again. ${error.message}`);
    }
    this.keep(rig);
  }

  private keep(rig: Rig): void {
    const others = this.saved.rigs.filter(({ name }) => name !== rig.name);
    // Each photo or video makes a rig; past the limit the oldest of those gives way, never a camera's.
    const spare = others.length < MOST_RIGS ? undefined : others.findLast(({ source }) => source.kind !== 'camera');
    this.current = rig;
    this.write({ rigs: [rig, ...others.filter((other) => other !== spare)] });
  }

  private write(changes: Partial<SavedRigs>): void {
    this.saved = { ...this.saved, ...changes };
    this.file.save(this.saved).then(
      () => this.notify('rigs-unsaved', undefined),
      (error: unknown) => this.notify('rigs-unsaved', `The calibration is in use but not saved. ${messageOf(error)}`),
    );
  }
}
