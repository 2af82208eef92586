// What a shot can hit: shapes, heightmaps and your engine's cast.
import { writeAxes, type Axes, type Point, type Vector } from './axes.js';
import {
  asArray,
  asNumber,
  asObject,
  checkFunction,
  number,
  putList,
  putVector,
  readChoice,
  readInteger,
  readNumber,
  readVector,
  struct,
  unknownField,
  vector,
  writeInteger,
  wrongType,
} from './fields.js';
import { CachedHandle, sweepIfDue } from './handles.js';
import { Heightmap } from './heightmap.js';
import { allocate, allocateZeros, call, copyIn, copyOut, listen } from './memory.js';
import { failure } from './result.js';
import { wasm } from './wasm.js';

/** Endless and of no thickness; it stops shots from either side. `{}` is level ground at height 0. */
export interface Plane {
  point?: Vector;
  /** Of any length. Default: the solver's up. */
  normal?: Vector;
}

export interface Sphere {
  centre: Vector;
  radius: number;
}

export interface Box {
  centre: Vector;
  /** Along x, y and z; for a turned box, along the east, north and up of `axes`. */
  halfSize: Vector;
  /** For a turned box: see `turnedAxes`. */
  axes?: Axes;
}

/** What a cast reports. Add fields of your own to tell which object was hit: you get this very object back. */
export interface Hit {
  /** Of the way along the segment, from 0 to 1. */
  readonly fraction: number;
  /** Of the surface. It may have any length, and face either way. */
  readonly normal: Vector;
}

/** A hit on one of a `World`'s own parts. */
export interface ShapeHit extends Hit {
  readonly normal: Point;
  readonly part: 'plane' | 'sphere' | 'box' | 'heightmap';
  /** In the list of those parts. */
  readonly index: number;
}

/** Your engine's ray cast; for a `radius` above 0, its sphere cast. It gives the first hit on the segment. */
export type Cast<Own extends Hit = Hit> = (from: Point, to: Point, radius: number) => Own | null | undefined;

/** With a `cast`, all parts are searched to the `margin` of `CastOptions`; without one, to a millimetre. */
export interface WorldParts<Own extends Hit = never> {
  planes?: readonly Plane[];
  spheres?: readonly Sphere[];
  boxes?: readonly Box[];
  heightmaps?: readonly Heightmap[];
  cast?: Cast<Own>;
}

/** Whatever a shot can be flown through. */
export type Scene = World<Hit> | Heightmap | Cast;

/** The type of hit that a scene reports. */
export type HitOf<S extends Scene> =
  S extends Cast<infer Own> ? Own : S extends World<infer Own> ? Own | ShapeHit : ShapeHit;

const shapeLists = [
  {
    key: 'planes',
    size: c.plane.sizeof,
    list: c.world_parts.planes,
    count: c.world_parts.plane_count,
    write: struct<Plane>({ point: [c.plane.point, vector], normal: [c.plane.normal, vector] }),
  },
  {
    key: 'spheres',
    size: c.sphere.sizeof,
    list: c.world_parts.spheres,
    count: c.world_parts.sphere_count,
    write: struct<Sphere>(
      { centre: [c.sphere.centre, vector, 'required'], radius: [c.sphere.radius, number, 'required'] },
      'ignore others',
    ),
  },
  {
    key: 'boxes',
    size: c.box.sizeof,
    list: c.world_parts.boxes,
    count: c.world_parts.box_count,
    write: struct<Box>(
      {
        centre: [c.box.centre, vector, 'required'],
        halfSize: [c.box.half_size, vector, 'required'],
        axes: [c.box.axes, writeAxes],
      },
      'ignore others',
    ),
  },
];

const partNames = [...shapeLists.map(({ key }) => key), 'heightmaps', 'cast'];

function asHeightmap(value: unknown): Heightmap {
  if (!(value instanceof Heightmap)) throw wrongType('Each of heightmaps', 'a Heightmap', value);
  return value;
}

function handleOf(parts: Record<string, unknown>, maps: Heightmap[], hasCast: boolean): CachedHandle {
  const copies = shapeLists.map((kind) => {
    const { [kind.key]: shapes = [] } = parts;
    const { at, count } = putList(shapes, kind.size, kind.write, kind.key);
    return { kind, count, bytes: copyOut(at, count * kind.size) };
  });
  const create = (handle: number): number => {
    const at = allocateZeros(c.world_parts.sizeof);
    for (const { kind, count, bytes } of copies) {
      writeInteger(at + kind.list, copyIn(bytes));
      writeInteger(at + kind.count, count);
    }
    const ids = Int32Array.from(maps, (map) => map.id);
    writeInteger(at + c.world_parts.heightmaps, copyIn(new Uint8Array(ids.buffer)));
    writeInteger(at + c.world_parts.heightmap_count, ids.length);
    if (hasCast) writeInteger(at + c.world_parts.cast, wasm.cast());
    return wasm.arcshot_world_create(at, handle);
  };
  return new CachedHandle(
    create,
    wasm.arcshot_world_destroy,
    copies.reduce((sum, { bytes }) => sum + bytes.length, 0),
  );
}

/** Shapes and heightmaps, with or without your own cast. It copies the shapes, so make a new one when they move. */
export class World<Own extends Hit = never> {
  /** The `cast` that it was made with. */
  readonly ownCast: Cast<Own> | undefined;
  readonly #maps: Heightmap[];
  readonly #handle: CachedHandle;

  constructor(parts: WorldParts<Own>) {
    sweepIfDue();
    const given = asObject(parts, 'parts');
    for (const key in given) if (!partNames.includes(key)) throw unknownField('parts', key, partNames);
    const { cast, heightmaps = [] } = parts;
    if (cast !== undefined) checkFunction(cast, 'cast');
    const maps = Array.from(asArray(heightmaps, 'heightmaps'), asHeightmap);
    this.ownCast = cast;
    this.#maps = maps;
    this.#handle = call(() => handleOf(given, maps, cast !== undefined));
  }

  /** @internal */
  get id(): number {
    for (const map of this.#maps) map.checkLive();
    return this.#handle.get();
  }

  /**
   * The first hit of one ray, or of a sphere of `radius`. A plane with no normal faces `up`, which by default is
   * the first heightmap's, or else z.
   */
  cast(from: Vector, to: Vector, radius = 0, up = this.#maps[0]?.axes.up): Own | ShapeHit | undefined {
    return call(() => {
      const world = new OpenScene<World<Own>>(this);
      const hit = allocate(c.hit.sizeof);
      const code = wasm.arcshot_world_cast(
        world.id,
        putVector(from, 'from'),
        putVector(to, 'to'),
        asNumber(radius, 'radius'),
        up === undefined ? 0 : putVector(up, 'up'),
        hit,
      );
      if (code === 0) return world.readHit(hit);
      failure(code); // It throws, unless the way is merely clear.
      return undefined;
    });
  }
}

/** Serves every scene that is only a function. */
const castOnly = new World({ cast: () => undefined });
const mapOnly = new WeakMap<Heightmap, World>();

function worldOf(scene: unknown): World<Hit> {
  if (scene instanceof World) return scene as World<Hit>;
  if (typeof scene === 'function') return castOnly;
  if (!(scene instanceof Heightmap))
    throw wrongType('scene', 'a World, a Heightmap or a cast function', scene);
  const world = mapOnly.get(scene) ?? new World({ heightmaps: [scene] });
  mapOnly.set(scene, world);
  return world;
}

const parts = ['cast', 'plane', 'sphere', 'box', 'heightmap'] as const;

/** @internal A scene for the length of one call. */
export class OpenScene<S extends Scene> {
  readonly id: number;
  /** What the caller's cast has reported. A C hit's id is an index into this. */
  private readonly hits: unknown[] = [];

  constructor(scene: S) {
    const world = worldOf(scene);
    const cast = world === castOnly ? (scene as Cast) : world.ownCast;
    this.id = world.id;
    if (!cast) return;
    listen('cast', (from, to, radius, at) => {
      const hit = cast(readVector(from), readVector(to), radius);
      if (hit === undefined || hit === null) return 0;
      const { fraction, normal } = asObject(hit, 'What the cast returns');
      number(at + c.hit.fraction, fraction, 'hit.fraction');
      vector(at + c.hit.normal, normal, 'hit.normal');
      writeInteger(at + c.hit.id, this.hits.push(hit) - 1);
      return 1;
    });
  }

  readHit(at: number): HitOf<S> {
    const part = readChoice(at + c.hit.part, parts);
    const index = readInteger(at + c.hit.id);
    if (part === 'cast') return this.hits[index] as HitOf<S>;
    return {
      fraction: readNumber(at + c.hit.fraction),
      normal: readVector(at + c.hit.normal),
      part,
      index,
    } as HitOf<S>;
  }
}
