import { computed, signal } from '@preact/signals-core';
import { randomBytes } from 'node:crypto';
import { carriedPoint, cornersSeenBy, remarking, resizing, type Carry } from '../../game/table/carry';
import { tableCorners } from '../../geometry/spaces';
import { apart } from '../../geometry/vector';
import { calibrate } from '../../optics/calibrate';
import type { Camera } from '../../optics/camera';
import type { ImageSize } from '../../optics/lens';
import { checkQuad } from '../../optics/point-order';
import { DEFAULT_PROJECTOR, type ProjectorSettings } from '../../optics/projector';
import { SetupError, type MarkedSetup, type Setup } from '../../optics/setup';
import { sameFile, sameSource, type Source } from '../../protocol/source';
import { WHICH_TABLE } from '../../protocol/messages';
import { Refusal } from '../../protocol/refusal';
import type { RigState } from '../../protocol/state';
import type { TableFeatures } from '../../protocol/vision';
import { shippedPath } from '../../storage/disk/locations';
import { RIGS_FORMAT, rigsFile, type Rig, type SavedRigs } from '../../storage/rig/rigs';
import type { SavedFile } from '../../storage/disk/saved-file';
import { Saves, type Unsaved } from '../../storage/disk/saves';
import { readSetupFile } from '../../storage/rig/setup-file';
import type { Notify } from '../notices';

/** They share one file, which is written at every change. */
export const MOST_RIGS = 500;

/** No picture matches these, so the player is asked whether the grid fits. */
const UNRECOGNISABLE: TableFeatures = { places: [], descriptors: '' };

/** Of a table's diagonal. Corners that are marked farther than this from the old ones may be another table's. */
const NEAR_CORNER = 0.1;

function hasSameCorners(from: Camera, to: Camera): boolean {
  const near = NEAR_CORNER * Math.hypot(to.table.width, to.table.depth);
  return cornersSeenBy(to, from).every((old) => tableCorners(to.table).some((corner) => apart(old, corner) < near));
}

const sharesPictures = (a: Rig, b: Rig): boolean =>
  a.tableId === b.tableId && (a.source.kind === 'demo') === (b.source.kind === 'demo');

interface Marking {
  /** The player's word on which table the marks are of. */
  readonly as?: 'same-table' | 'another-table';
  /** The picture no longer fits the rig in use. */
  readonly isLost?: boolean;
}

/** The saved rigs, and the one in use. Every change is saved at once. */
export class RigKeeper {
  /** A source with no calibration has no rig. */
  private readonly inUse = signal<{ source?: Source; rig?: Rig; camera?: Camera }>({});
  /** False from when a saved rig is taken up until the picture, or the player, shows that it fits. */
  proven = false;
  private readonly saved = signal<SavedRigs>({ format: RIGS_FORMAT, rigs: [] });
  private readonly file: SavedFile<SavedRigs>;
  private readonly saves = new Saves('the set-up', (cause) =>
    this.notify('rigs-unsaved', cause && `The calibration is in use but not saved. ${cause}.`),
  );

  constructor(
    dataFolder: string,
    private readonly notify: Notify,
  ) {
    this.file = rigsFile(dataFolder);
  }

  async load(): Promise<void> {
    const { value, trouble } = await this.file.load();
    this.notify('rigs-damaged', trouble);
    this.saved.value = value ?? this.saved.value;
    const [last] = this.saved.value.rigs;
    if (last) this.resume(last, last.source);
  }

  close(): Promise<Unsaved[]> {
    return this.saves.flush();
  }

  get modelsFolder(): string | undefined {
    return this.saved.value.modelsFolder;
  }

  setModelsFolder(modelsFolder: string | undefined): void {
    this.write({ modelsFolder });
  }

  get source(): Source | undefined {
    return this.inUse.value.source;
  }

  get current(): Rig | undefined {
    return this.inUse.value.rig;
  }

  get camera(): Camera | undefined {
    return this.inUse.value.camera;
  }

  /** Undefined until the table is calibrated. */
  get tableId(): string | undefined {
    return this.camera && (this.current!.tableId ?? this.current!.name);
  }

  readonly state = computed((): Omit<RigState, 'learned' | 'likelierTable'> => {
    const { name, setup, projector = DEFAULT_PROJECTOR } = this.current ?? {};
    const saved = this.saved.value.rigs.map(({ name, source, setup }) => ({ name, source, table: setup.table }));
    return { name, source: this.source, setup, camera: this.camera, projector, saved };
  });

  /** Takes up the rig last used with this source, if there is one. The demo brings its own set-up. */
  async useSource(source: Source, size: ImageSize): Promise<void> {
    const demo = source.kind === 'demo' ? await readSetupFile(shippedPath('demo', 'setup.json')) : undefined;
    const { rigs } = this.saved.value;
    const rig =
      rigs.find((other) => sameFile(other.source, source)) ?? rigs.find((other) => sameSource(other.source, source));
    if (rig) this.resume(rig, source);
    else this.inUse.value = { source };
    if (demo) this.calibrate({ ...demo, image: size }, { as: 'same-table' });
  }

  useRig(name: string): void {
    const rig = this.saved.value.rigs.find((other) => other.name === name);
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
    return this.saved.value.rigs.flatMap(({ features, ...rig }) =>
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

  /** The player has seen that the grid fits, though the picture is not as it was. */
  vouch(): void {
    this.prove();
    this.setFeatures(undefined);
  }

  /** The camera has moved, and has found the table again by its features. */
  follow(setup: Setup): void {
    const { camera } = calibrate(setup, setup.image!);
    this.proven = true;
    this.keep({ ...this.calibrated(), source: this.source!, setup: { ...setup, image: setup.image! } }, camera);
  }

  /** New marks. If they are of the same table, it gives the way from the old inches to the new. */
  calibrate(setup: MarkedSetup, { as, isLost }: Marking = {}): Carry | undefined {
    const { source, current, camera: earlier } = this;
    if (!source) throw new Refusal('no-source', 'Choose a camera, photo or video first.');
    const { camera } = calibrate(setup, setup.image);
    const isFixed = earlier !== undefined && this.proven && !isLost;
    // A rig that did not fit a file is another file's, of the same name.
    const isOtherFile = !this.proven && source.kind !== 'camera';
    if (current && !as && !isOtherFile && !(isFixed && hasSameCorners(earlier, camera)))
      throw new Refusal(WHICH_TABLE, `Is this the table of the set-up “${current.name}”?`);
    const same = as === 'same-table' || (!as && !isOtherFile) ? current : undefined;
    if (!same && source.kind !== 'demo') this.checkRoom();
    const carry = same && (isFixed ? remarking(earlier, camera) : resizing(same.setup.table, setup.table));
    const projector = current?.projector ?? DEFAULT_PROJECTOR;
    const anchors = carry && projector.anchors?.map(({ inches, at }) => ({ inches: carriedPoint(carry, inches), at }));
    const { name, tableId } = same ?? {
      name: this.unusedName(source.label || source.kind),
      tableId:
        source.kind !== 'demo' && this.saved.value.rigs.some((rig) => rig.source.kind !== 'demo')
          ? randomBytes(6).toString('hex')
          : undefined,
    };
    this.proven = true;
    this.keep(
      { name, tableId, source, setup, projector: { ...projector, anchors }, scaleSettled: source.kind === 'demo' },
      camera,
    );
    return carry;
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
    if (this.saved.value.rigs.some((other) => other.name === name)) {
      throw new Refusal(
        'name-taken',
        `A set-up called "${name}" exists already. Delete it first, or pick another name.`,
      );
    }
    this.checkRoom();
    this.write({ rigs: this.saved.value.rigs.toSpliced(1, 0, { ...rig, name }) });
  }

  /** Gives the deleted rig if no other is of its table. */
  delete(name: string): Rig | undefined {
    if (name === this.current?.name) throw new Refusal('rig-in-use', 'That set-up is in use.');
    const gone = this.saved.value.rigs.find((rig) => rig.name === name);
    const rigs = this.saved.value.rigs.filter((rig) => rig !== gone);
    this.write({ rigs });
    return gone && !rigs.some((rig) => sharesPictures(rig, gone)) ? gone : undefined;
  }

  private checkRoom(): void {
    if (this.saved.value.rigs.length >= MOST_RIGS)
      throw new Refusal('limit', `Tablesight keeps at most ${MOST_RIGS} set-ups; delete one first.`);
  }

  private calibrated(): Rig {
    if (!this.current) throw new Refusal('not-calibrated', "Mark the table's corners first.");
    return this.current;
  }

  private unusedName(name: string, count = 1): string {
    const candidate = count === 1 ? name : `${name} (${count})`;
    return this.saved.value.rigs.some((rig) => rig.name === candidate) ? this.unusedName(name, count + 1) : candidate;
  }

  private resume(rig: Rig, source: Source): void {
    this.proven = sameFile(source, rig.source);
    this.inUse.value = { source, rig };
    try {
      this.keep(rig, calibrate(rig.setup, rig.setup.image).camera);
    } catch (error) {
      if (!(error instanceof SetupError)) throw error;
      this.notify('rig-unusable', `The set-up "${rig.name}" must be marked again. ${error.message}`);
    }
  }

  private keep(rig: Rig, camera = this.camera): void {
    const others = this.saved.value.rigs.filter(({ name }) => name !== rig.name);
    this.inUse.value = { source: this.source, rig, camera };
    this.write({ rigs: [rig, ...others] });
  }

  private write(changes: Partial<SavedRigs>): void {
    this.saved.value = { ...this.saved.value, ...changes };
    void this.saves.save(() => this.file.save(this.saved.value));
  }
}
