// Values into and out of the WebAssembly's memory. Types are checked here, and ranges by the library.
import type { Point, Vector } from './axes.js';
import { allocate, allocateZeros } from './memory.js';
import { heap } from './wasm.js';

/** Writes a value at an address. `name` is for the message if it has the wrong type. */
export type Writer = (at: number, value: unknown, name: string) => void;

export function wrongType(name: string, wanted: string, value: unknown): TypeError {
  const found = value === null ? 'null' : Array.isArray(value) ? 'an array' : typeof value;
  return new TypeError(`${name} must be ${wanted}, not ${found}.`);
}

export function asNumber(value: unknown, name: string): number {
  if (typeof value !== 'number') throw wrongType(name, 'a number', value);
  return value;
}

export function asInteger(value: unknown, name: string): number {
  const number = asNumber(value, name);
  if ((number | 0) !== number) throw new RangeError(`${name} must be a whole number that fits in 32 bits.`);
  return number;
}

export function asObject(value: unknown, name: string): Record<string, unknown> {
  if (typeof value !== 'object' || value === null || Array.isArray(value))
    throw wrongType(name, 'an object', value);
  return value as Record<string, unknown>;
}

export function asArray(value: unknown, name: string): readonly unknown[] {
  if (!Array.isArray(value)) throw wrongType(name, 'an array', value);
  return value;
}

/** The index of a string among the `choices`. */
export function asChoice(value: unknown, choices: readonly string[], name: string): number {
  const index = choices.indexOf(value as string);
  if (index < 0) throw new TypeError(`${name} must be one of: ${choices.join(', ')}.`);
  return index;
}

export function checkFunction(value: unknown, name: string): void {
  if (typeof value !== 'function') throw wrongType(name, 'a function', value);
}

export const number: Writer = (at, value, name) => heap.setFloat64(at, asNumber(value, name), true);

export const integer: Writer = (at, value, name) => heap.setInt32(at, asInteger(value, name), true);

export const flag: Writer = (at, value, name) => {
  if (typeof value !== 'boolean') throw wrongType(name, 'true or false', value);
  heap.setInt32(at, Number(value), true);
};

export const vector: Writer = (at, value, name) => {
  if (typeof value !== 'object' || value === null) throw wrongType(name, 'an object with x, y and z', value);
  const { x, y, z = 0 } = value as Partial<Vector>;
  if (typeof x !== 'number' || typeof y !== 'number' || typeof z !== 'number')
    throw new TypeError(`${name} must have numbers as its x, y and z.`);
  writeXyz(at, x, y, z);
};

export const vectorOrZero: Writer = (at, value, name) => {
  if (value === undefined) writeXyz(at, 0, 0, 0);
  else vector(at, value, name);
};

export function writeXyz(at: number, x: number, y: number, z: number): void {
  heap.setFloat64(at + c.vec3.x, x, true);
  heap.setFloat64(at + c.vec3.y, y, true);
  heap.setFloat64(at + c.vec3.z, z, true);
}

export function writeInteger(at: number, value: number): void {
  heap.setInt32(at, value, true);
}

/** A string, as its index among the `choices`. */
export function choice(...choices: string[]): Writer {
  return (at, value, name) => writeInteger(at, asChoice(value, choices, name));
}

/** A field's offset in its struct, and how it is written. */
type Field = readonly [offset: number, write: Writer, need?: 'required'];

/** A field that counts only if the struct's `has_` field says so. */
export function flagged(offset: number, write: Writer, flagOffset: number): Field {
  const writeBoth: Writer = (at, value, name) => {
    write(at + offset, value, name);
    writeInteger(at + flagOffset, 1);
  };
  return [0, writeBoth];
}

export function unknownField(name: string, key: string, known: string[]): TypeError {
  return new TypeError(`${name} has no field "${key}". It has: ${known.join(', ')}.`);
}

/**
 * An object as a struct. A field that is left out keeps what is there. One that is unknown is refused, as it is
 * most likely misspelt, unless the object is of a kind that games keep their own data in.
 */
export function struct<T>(fields: Record<keyof T, Field>, others?: 'ignore others'): Writer {
  const list = Object.entries<Field>(fields).map(([key, [offset, write, need]]) => ({
    key,
    offset,
    write,
    need,
  }));
  const known = new Set(Object.keys(fields));
  return (at, value, name) => {
    const object = asObject(value, name);
    if (!others) for (const key in object) if (!known.has(key)) throw unknownField(name, key, [...known]);
    for (const { key, offset, write, need } of list) {
      const field = object[key];
      if (field !== undefined || need) write(at + offset, field, `${name}.${key}`);
    }
  };
}

/** Writes into memory that lasts until the call ends, and gives its address. */
export function written(at: number, write: Writer, value: unknown, name: string): number {
  write(at, value, name);
  return at;
}

export function putVector(value: unknown, name: string): number {
  return written(allocate(c.vec3.sizeof), vector, value, name);
}

/** An array as one of structs. What an element leaves out is zero. */
export function putList(
  value: unknown,
  size: number,
  write: Writer,
  name: string,
): { at: number; count: number } {
  const list = asArray(value, name);
  const count = list.length;
  const at = allocateZeros(count * size);
  for (let index = 0; index < count; index++) write(at + index * size, list[index], `${name}[${index}]`);
  return { at, count };
}

export function readNumber(at: number): number {
  return heap.getFloat64(at, true);
}

export function readInteger(at: number): number {
  return heap.getInt32(at, true);
}

export function readVector(at: number): Point {
  return {
    x: readNumber(at + c.vec3.x),
    y: readNumber(at + c.vec3.y),
    z: readNumber(at + c.vec3.z),
  };
}

export function readChoice<Choice>(at: number, choices: readonly Choice[]): Choice {
  return choices[readInteger(at)] as Choice;
}

/** A C string. `text` must be ASCII. */
export function putText(text: string): number {
  const at = allocate(text.length + 1);
  for (let index = 0; index < text.length; index++) heap.setUint8(at + index, text.charCodeAt(index));
  heap.setUint8(at + text.length, 0);
  return at;
}
