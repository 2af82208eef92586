// A gun on a pivot, on a hull that may tilt.
import { angleOf, type Point, type Vector } from './axes.js';
import { number, readNumber, readVector, struct, vector, written } from './fields.js';
import { allocateDefault } from './memory.js';
import { Shot } from './request.js';
import { wasm } from './wasm.js';

/** Angles are in radians, and tilt with the hull. By default there are no limits. */
export interface Mount {
  /** m to the hull's right, forward and up, from the request's `from` raised by the weapon's `launchHeight`. */
  pivot?: Vector;
  /** m from the pivot to the muzzle */
  barrelLength?: number;
  /** The least elevation above the deck. */
  lowest?: number;
  highest?: number;
  /** The traverse runs clockwise from here to `rightmost`; 0 is the hull's forward. */
  leftmost?: number;
  rightmost?: number;
  /** Of the hull, of any length. Default: the environment's. */
  forward?: Vector;
  up?: Vector;
  /** How far it turns in a second. The aim then leads the target by the time that turning takes. */
  traverseRate?: number;
  elevationRate?: number;
  /** Where it points now, as a shot's `traverse` and `hullElevation`. */
  presentTraverse?: number;
  presentElevation?: number;
}

const writeMount = struct<Mount>({
  pivot: [c.mount.pivot, vector],
  barrelLength: [c.mount.barrel_length, number],
  lowest: [c.mount.lowest, number],
  highest: [c.mount.highest, number],
  leftmost: [c.mount.leftmost, number],
  rightmost: [c.mount.rightmost, number],
  forward: [c.mount.forward, vector],
  up: [c.mount.up, vector],
  traverseRate: [c.mount.traverse_rate, number],
  elevationRate: [c.mount.elevation_rate, number],
  presentTraverse: [c.mount.present_traverse, number],
  presentElevation: [c.mount.present_elevation, number],
});

/** @internal */
export function putMount(mount: Mount): number {
  return written(allocateDefault(c.mount.sizeof, wasm.arcshot_default_mount), writeMount, mount, 'mount');
}

export class MountedShot extends Shot {
  /** When the shot leaves. */
  declare readonly muzzle: Point;
  /** `direction` as the hull's right, forward and up. */
  declare readonly hullDirection: Point;
  /** s from now until the shot leaves: the request's `delay`, or longer if the mount must turn. */
  declare readonly delay: number;

  /** @internal */
  constructor(at: number) {
    super(at + c.mounted_solution.shot, readVector(at + c.mounted_solution.from));
    this.muzzle = readVector(at + c.mounted_solution.muzzle);
    this.hullDirection = readVector(at + c.mounted_solution.hull_direction);
    this.delay = readNumber(at + c.mounted_solution.delay);
  }

  /** Radians above the hull's deck. */
  get hullElevation(): number {
    return angleOf(this.hullDirection, c.angles.elevation);
  }

  /** Radians to the right of the hull's forward, from -π to π. */
  get traverse(): number {
    return angleOf(this.hullDirection, c.angles.traverse);
  }
}
