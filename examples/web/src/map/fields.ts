// Text fields that change the scene only when they hold something that makes sense.
import type { Place } from '#wasm/map';
import { find, html, messageOf } from '../page/dom.ts';
import { formatCoordinates, noteOnNumber, parseTypedCoordinates, parseTypedNumber, quoted } from './parse.ts';
import type { Changed, Scene } from './scene.ts';
import { assign, faultIn, type Settings, settingNames } from './settings.ts';

export type Field = HTMLInputElement | HTMLSelectElement;

const remarks = new WeakMap<Field, HTMLElement>();

/** Shows a problem, or a note of how the text was read, under the field's row. It stays until the text changes. */
export function remark(field: Field, text: string, kind: 'problem' | 'note' = 'note') {
  remarks.get(field)?.remove();
  field.ariaInvalid = String(text !== '' && kind === 'problem');
  if (text === '') return;
  const element = html('small', { class: kind, role: kind === 'problem' ? 'alert' : 'status' }, text);
  remarks.set(field, element);
  (field.closest('.fields') ?? field).after(element);
  element.scrollIntoView({ block: 'nearest' });
}

/** Shows a value that has changed elsewhere, and otherwise leaves what the user is typing. True if it changed. */
export function showValue(field: Field, value: string): boolean {
  if (field.dataset.shown === value) return false;
  field.value = field.dataset.shown = value;
  remark(field, '');
  return true;
}

/** Gives a list these values and titles, unless it has them. `showValue` must then choose one again. */
export function showChoices(list: HTMLSelectElement, choices: (readonly [string | number, string])[]) {
  const wanted = JSON.stringify(choices);
  if (list.dataset.choices === wanted) return;
  list.dataset.choices = wanted;
  delete list.dataset.shown;
  list.replaceChildren(...choices.map(([value, title]) => new Option(title, String(value))));
}

/** The field's number, from 0 to `most`; or nothing, with a message under the field. */
export function typedNumber(field: HTMLInputElement, most: number): number | undefined {
  try {
    const value = parseTypedNumber(field.value);
    if (value < 0 || value > most) throw new Error(`${quoted(field.value)} must be from 0 to ${most}.`);
    remark(field, noteOnNumber(field.value));
    return value;
  } catch (error) {
    remark(field, messageOf(error), 'problem');
    return undefined;
  }
}

export function showPlace(field: HTMLInputElement, place?: Place) {
  showValue(field, place ? formatCoordinates(place) : '');
}

/** The centre of a grid square. It throws if there is none on the map. */
export type CellFinder = (reference: string) => Promise<Place>;

/** A comma or a semicolon means coordinates; anything else is a grid reference. An empty field gives no place. */
export function onPlaceTyped(field: HTMLInputElement, cellOf: CellFinder, use: (place?: Place) => void) {
  async function read(text: string) {
    const isGrid = text !== '' && !/[,;]/.test(text);
    const place = isGrid ? await cellOf(text) : text === '' ? undefined : parseTypedCoordinates(text);
    field.value = field.dataset.shown ?? '';
    use(place);
    remark(
      field,
      isGrid && place ? `Read ${quoted(text)} as a grid reference: ${formatCoordinates(place)}.` : '',
    );
  }
  field.addEventListener('change', () => {
    read(field.value.trim().replace(/\s+/g, ' ')).catch((error: unknown) =>
      remark(field, messageOf(error), 'problem'),
    );
  });
}

/** Ties each setting to the field of its name, and returns a function that shows the scene's values. */
export function bindSettings(scene: Scene, changed: Changed): () => void {
  const shows = settingNames.map((name) => bindSetting(scene, name, changed));
  return () => shows.forEach((show) => show());
}

function bindSetting(scene: Scene, name: keyof Settings, changed: Changed) {
  const field = find(`[name=${name}]`, HTMLElement) as Field;
  const box = field instanceof HTMLInputElement && field.type === 'checkbox' ? field : undefined;
  const text = () => String(scene.settings[name] ?? '');
  /** The figures follow each key. If the text then goes wrong, they go back to this, not to its first digits. */
  let beforeEdit = text();
  let gesture = {};

  field.addEventListener('input', () => {
    try {
      assign(scene.settings, name, box ? String(box.checked) : field.value, parseTypedNumber);
      const fault = faultIn(scene.settings, name);
      if (fault) throw new Error(fault);
      remark(field, noteOnNumber(field.value));
    } catch (error) {
      assign(scene.settings, name, beforeEdit);
      remark(field, `${messageOf(error)} ${beforeEdit && `The page still uses ${beforeEdit}.`}`, 'problem');
    }
    field.dataset.shown = text();
    changed(gesture);
  });
  field.addEventListener('change', () => {
    beforeEdit = text();
    gesture = {};
  });
  return () => {
    if (box) box.checked = scene.settings[name] === true;
    else if (showValue(field, text())) beforeEdit = text();
  };
}
