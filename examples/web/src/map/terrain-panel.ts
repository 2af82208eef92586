// Opens terrain files, and keeps track of whether the open one is the one that the scene was made on.
import type { FileOptions } from '#wasm/map';
import { byId, find, messageOf, onClick, onFileChosen } from '../page/dom.ts';
import * as format from './format.ts';
import { showMessage } from './message.ts';
import {
  askFor,
  isSameScale,
  missingFrom,
  onScaleTyped,
  partsOf,
  showScale,
  typedScale,
} from './scale-fields.ts';
import type { Changed, Scene, TerrainSource } from './scene.ts';
import { openTerrain, Refusal, type Terrain } from './terrain.ts';

/** A file that holds no scale, and the parts of one that it is read with. */
interface ScaledFile {
  file: File;
  uses: Terrain['uses'];
}

const extensionOf = (name: string) => /\.\w+(\.gz)?$/.exec(name.toLowerCase())?.[0];

export class TerrainPanel {
  private loading?: AbortController;
  /** A file that could not be read with the scale in the fields, and is tried again when that changes. */
  private unscaled?: ScaledFile;

  /** `replaced` is called when `terrain` has become another. */
  constructor(
    public terrain: Terrain,
    private readonly scene: Scene,
    private readonly replaced: () => void,
    private readonly changed: Changed,
  ) {
    onFileChosen('open', 'file', (file) => void this.load(file));
    onClick('island', () => this.load());
    onClick('cancel', () => this.cancel());
    onClick('use-anyway', () => {
      scene.terrain = this.source;
      changed();
    });
    onScaleTyped(() => this.rescale());
  }

  /** A link names the file that it was made on, but cannot carry it. */
  get fitsScene(): boolean {
    const [wanted, open] = [this.scene.terrain, this.source];
    return wanted.name === open.name && isSameScale(wanted.scale, open.scale, this.terrain.uses);
  }

  /** Gets the terrain of a link that was just opened, as far as that needs no other file. */
  followLink() {
    const { name, scale } = this.scene.terrain;
    this.cancel();
    this.unscaled = undefined;
    showScale(scale);
    if (this.fitsScene) return;
    if (name === '') void this.load();
    else if (name === this.source.name) void this.load(this.terrain.source?.file);
  }

  update() {
    const { columns, rows, cell, lowest, highest } = this.terrain.extent;
    const [wanted, open] = [this.scene.terrain.name, this.source.name];
    byId('terrain-name').textContent = open || 'Generated island';
    byId('terrain-facts').textContent =
      `${columns} × ${rows} at ${Number(cell.toPrecision(6))} m, from ${format.metres(lowest)} to ${format.metres(highest)}`;
    byId('island').hidden = wanted === '' && open === '';
    byId('missing').hidden = this.fitsScene || this.loading !== undefined;
    byId('missing-name').textContent =
      wanted === open ? `${wanted} at another scale` : wanted || 'the island';
    byId('use-anyway').hidden = open === '';
    byId('use-anyway').textContent = `Use ${open} instead`;
  }

  /** With no file, it loads the island. */
  async load(file?: File) {
    this.loading?.abort();
    const loading = (this.loading = new AbortController());
    const bar = find('#loading progress', HTMLProgressElement);
    bar.removeAttribute('value');
    byId('loading').hidden = false;
    byId('loading-name').textContent = file?.name ?? 'the island';

    const scale = typedScale();
    try {
      const terrain = await openTerrain(
        loading.signal,
        file && { file, scale },
        (share) => (bar.value = share),
      );
      const isScaleLeftOver = this.isScaleLeftOver(terrain);
      this.use(terrain);
      if (isScaleLeftOver) {
        showMessage(
          `“${this.source.name}” holds no scale, so it has the last file's. Check that under “File and grid options”.`,
          'note',
        );
        find('#terrain-options', HTMLDetailsElement).open = true;
      }
    } catch (error) {
      if (loading.signal.aborted) return;
      showMessage(`“${file?.name ?? 'The island'}” was not loaded. ${messageOf(error)}`);
      const uses = error instanceof Refusal ? error.outcome.uses : [];
      // If an open file of the same kind was read with this very scale, the fault is in the new one.
      const mayBeTheScale =
        uses.length > 0 &&
        !(this.isOpenWith(scale) && extensionOf(file?.name ?? '') === extensionOf(this.source.name));
      this.unscaled = file && mayBeTheScale ? { file, uses } : undefined;
      if (mayBeTheScale) find('#terrain-options', HTMLDetailsElement).open = true;
      this.cancel();
    }
  }

  private get source(): TerrainSource {
    const { source, uses } = this.terrain;
    return { name: source?.file.name ?? '', scale: partsOf(source?.scale ?? {}, uses) };
  }

  private isOpenWith(scale: FileOptions): boolean {
    return this.terrain.uses.length > 0 && isSameScale(scale, this.source.scale, this.terrain.uses);
  }

  /** Whether a new file was read with figures that were typed for the open one. */
  private isScaleLeftOver({ source, uses }: Terrain): boolean {
    return (
      !!source &&
      uses.length > 0 &&
      source.file.name !== this.scene.terrain.name &&
      this.isOpenWith(source.scale)
    );
  }

  /** The scene moves to the new terrain, unless it is waiting for another file. */
  private use(terrain: Terrain) {
    const wasWaiting = !this.fitsScene;
    this.terrain.close();
    this.terrain = terrain;
    const { source } = this;
    if (!wasWaiting || source.name === this.scene.terrain.name || source.name === '')
      this.scene.terrain = source;
    this.loading = this.unscaled = undefined;
    byId('loading').hidden = true;
    showMessage('');
    this.replaced();
    this.changed();
  }

  private cancel() {
    this.loading?.abort();
    this.loading = undefined;
    byId('loading').hidden = true;
    this.update();
  }

  private rescale() {
    const { source, uses } = this.terrain;
    const scaled = this.unscaled ?? (source && uses.length > 0 ? { file: source.file, uses } : undefined);
    const missing = missingFrom(typedScale(), scaled?.uses ?? []);
    if (scaled && missing.length === 0) void this.load(scaled.file);
    else if (scaled?.file === source?.file) askFor(missing);
  }
}
