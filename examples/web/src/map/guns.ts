// A field for each gun, and under it what is known of that place.
import { byId, find, html } from '../page/dom.ts';
import { type CellFinder, onPlaceTyped, showPlace } from './fields.ts';
import * as format from './format.ts';
import { addGun, type Changed, removeGun, type Scene } from './scene.ts';
import { gridOf } from './settings.ts';
import type { Terrain } from './terrain.ts';

interface Row {
  element: HTMLElement;
  title: HTMLElement;
  field: HTMLInputElement;
  remove: HTMLElement;
  facts: HTMLElement;
}

export class GunFields {
  /** The first is there even with no gun. */
  private readonly rows: Row[] = [];

  constructor(
    private readonly scene: Scene,
    private readonly cellOf: CellFinder,
    private readonly changed: Changed,
  ) {
    const { field, facts } = this.addRow();
    field.id = 'gun';
    facts.id = 'gun-facts';
    onPlaceTyped(find('#new-gun', HTMLInputElement), cellOf, (place) => {
      if (place) addGun(scene, place);
      changed();
    });
  }

  update() {
    const { guns } = this.scene;
    const hadFocus = byId('guns').contains(document.activeElement);
    for (const { element } of this.rows.splice(Math.max(guns.length, 1))) element.remove();
    while (this.rows.length < guns.length) this.addRow();
    this.rows.forEach(({ title, field, remove }, index) => {
      title.textContent = guns.length > 1 ? `Gun ${index + 1}` : 'Gun';
      remove.ariaLabel = `Remove gun ${index + 1}`;
      remove.hidden = guns.length < 2;
      showPlace(field, guns[index]);
    });
    if (hadFocus && !byId('guns').querySelector(':focus:not([hidden])')) this.rows.at(-1)?.field.focus();
    byId('overlay-gun').textContent = guns.length > 1 ? `gun ${this.scene.selectedGun + 1}` : 'the gun';
  }

  /** With no terrain, it shows none. */
  async showFacts(terrain?: Terrain) {
    const { guns, settings } = this.scene;
    await Promise.all(
      this.rows.map(async ({ facts }, index) => {
        const gun =
          guns[index] && (await terrain?.calculator.probe(gridOf(settings), guns[index], settings.sea));
        facts.textContent = gun?.point ? format.facts(gun.reference, gun.point.z) : (gun?.message ?? '');
        facts.classList.toggle('bad', !gun?.point);
      }),
    );
  }

  private addRow(): Row {
    const { scene, changed } = this;
    const index = this.rows.length;
    const title = html('span');
    const field = html('input', { placeholder: 'x, y or a grid reference', autocomplete: 'off' });
    const remove = html('button', { class: 'remove' }, '×');
    const facts = html('small', { class: 'gun-facts' });
    const entry = html('div', { class: 'fields with-button' }, html('label', {}, title, field), remove);
    const row = { element: html('div', {}, entry, facts), title, field, remove, facts };
    onPlaceTyped(field, this.cellOf, (place) => {
      if (place) scene.guns[Math.min(index, scene.guns.length)] = place;
      else removeGun(scene, index);
      changed();
    });
    remove.addEventListener('click', () => {
      removeGun(scene, index);
      changed();
    });
    byId('guns').append(row.element);
    this.rows.push(row);
    return row;
  }
}
