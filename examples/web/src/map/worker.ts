// Holds one terrain and the library, off the page's thread.
import load, {
  type Battery,
  type Box,
  type FileOptions,
  type FileOutcome,
  type Goal,
  type Grid,
  type Place,
  type Point,
} from '#wasm/map';
import { expose, proxy, type ProxyMarked } from 'comlink';
import { generateIsland, islandCell, islandSide } from './island.ts';
import { paintRelief } from './relief.ts';

/** WebAssembly has 4 GB in all, for the file and its heights together. */
const largestFile = 2e9;
/** ms: a drag waits no longer than this for the overlay. */
const timeSlice = 20;

export interface FileRequest {
  file: File;
  /** Only a format that lacks a scale takes any of it. */
  scale: FileOptions;
}

async function open(source?: FileRequest, progress: (share: number) => void = () => undefined) {
  const library = await load();
  let outcome: FileOutcome = { error: '', uses: [] };
  if (source) {
    if (source.file.size > largestFile) throw new Error('The file is over 2 GB; gzip it.');
    const buffer = library.fileBuffer(source.file.size);
    const piece = 1 << 24;
    for (let start = 0; start < buffer.length; start += piece)
      buffer.set(new Uint8Array(await source.file.slice(start, start + piece).arrayBuffer()), start);
    outcome = library.readFile(source.file.name, source.scale, progress);
  } else {
    library.useHeights(generateIsland(), islandSide, islandCell);
  }

  return {
    /** After an error, nothing else may be called. */
    outcome: () => outcome,
    extent: () => library.extent(),
    presets: () => library.presets(),
    readWeapon: (text: string) => library.readWeapon(text),
    sighted: (observer: Place, bearing: number, distance: number) =>
      library.sighted(observer, bearing, distance),
    bearing: (from: Place, to: Place) => library.bearing(from, to),
    relief: (box: Box, size: number) => paintRelief(library, library.extent(), box, size),
    cellOf: (grid: Grid, reference: string) => library.cellOf(grid, reference),
    probe: (grid: Grid, place: Place, sea: boolean) => ({
      ...library.locate(place, sea),
      reference: library.referenceOf(grid, place.x, place.y),
    }),
    /** With the aim point's grid reference. */
    plan(battery: Battery, goal: Goal, circle: number, grid: Grid) {
      const mission = library.plan(battery, goal, circle);
      const { x, y } = mission.to ?? goal.place;
      return { mission, reference: library.referenceOf(grid, x, y) };
    },
    arcs: (battery: Battery, from: Point, to: Point, count: number) => library.arcs(battery, from, to, count),
    heightsUnder: (places: Place[]) => places.map(({ x, y }) => library.height(x, y)),
    reach: (battery: Battery) => library.reach(battery),
    /** As many rows as one slice of time allows. */
    coverage(battery: Battery, box: Box, side: number, firstRow: number) {
      const rows = [];
      const until = performance.now() + timeSlice;
      do rows.push(library.coverage(battery, box, side, firstRow + rows.length));
      while (firstRow + rows.length < side && performance.now() < until);
      return rows;
    },
  };
}

export type Calculator = Awaited<ReturnType<typeof open>>;
export type Opener = (...request: Parameters<typeof open>) => Promise<Calculator & ProxyMarked>;

expose((async (...request) => proxy(await open(...request))) satisfies Opener);
