// The fields for what a PNG, raw or JSON terrain file does not say of itself.
import type { FileOptions } from '#wasm/map';
import { find, messageOf } from '../page/dom.ts';
import { type Field, remark } from './fields.ts';
import { noteOnNumber, parseTypedNumber } from './parse.ts';
import { scaleNames, scaleNumbers } from './scene.ts';

type Part = keyof FileOptions;

const fieldOf = (name: Part) => find(`[name=${name}]`, HTMLElement) as Field;

export function onScaleTyped(action: () => void) {
  for (const name of scaleNames) fieldOf(name).addEventListener('change', action);
}

/** What the fields hold. A figure that is not a number is left out, with a message under it. */
export function typedScale(): FileOptions {
  const scale: FileOptions = {};
  for (const name of scaleNumbers) {
    const field = fieldOf(name);
    try {
      if (field.value.trim()) scale[name] = parseTypedNumber(field.value);
      remark(field, noteOnNumber(field.value));
    } catch (error) {
      remark(field, messageOf(error), 'problem');
    }
  }
  const { value } = fieldOf('firstRow');
  if (value === 'north' || value === 'south') scale.firstRow = value;
  return scale;
}

export function showScale(scale: FileOptions) {
  for (const name of scaleNames) {
    fieldOf(name).value = String(scale[name] ?? '');
    remark(fieldOf(name), '');
  }
}

/** Says so under each of these fields that is empty. */
export function askFor(parts: Part[]) {
  for (const field of parts.map(fieldOf))
    if (!field.value.trim())
      remark(field, 'A number is needed. The map keeps its scale until then.', 'problem');
}

/** The figures among `parts` that the scale lacks. */
export function missingFrom(scale: FileOptions, parts: Part[]): Part[] {
  return scaleNumbers.filter((name) => parts.includes(name) && scale[name] === undefined);
}

export function isSameScale(a: FileOptions, b: FileOptions, parts: Part[]): boolean {
  return parts.every((name) => a[name] === b[name]);
}

export function partsOf(scale: FileOptions, parts: Part[]): FileOptions {
  return Object.fromEntries(Object.entries(scale).filter(([name]) => parts.includes(name as Part)));
}
