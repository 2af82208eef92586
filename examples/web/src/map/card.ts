// One target in the panel: its name and place, how to fire at it, and the other ways.
import type { Mission, Order } from '#wasm/map';
import { html } from '../page/dom.ts';
import { type BearingFinder, Corrections } from './corrections.ts';
import { type CellFinder, onPlaceTyped, showPlace, showValue } from './fields.ts';
import * as format from './format.ts';
import { batteryTable, bestOf, distance, figuresOf, optionRow, titleOf, whyNoDirectShot } from './orders.ts';
import {
  type Changed,
  longestName,
  moveTarget,
  nameOf,
  removeTarget,
  type Scene,
  type Target,
} from './scene.ts';
import { zoneInWords } from './zones.ts';

export class Card {
  private readonly badge = html('span', { class: 'badge target' });
  private readonly name = html('input', { class: 'name', maxlength: longestName, 'aria-label': 'Name' });
  private readonly place = html('input', { class: 'place', 'aria-label': 'Coordinates or grid reference' });
  private readonly body = html('div');
  private readonly zone = html('p', { class: 'faint spread' });
  private readonly corrections: Corrections;
  private readonly ways = html('div');
  readonly element = html('article', { class: 'card' });

  /** What the mission was computed for. */
  question = '';
  mission?: Mission;
  /** The selected gun's part in it. */
  order?: Order;
  /** The option that the user picked for the side view, by its title, since a drag changes the list. */
  private picked?: string;
  /** It grows when its first figures come, and must then be brought into view again. */
  private isNew = true;

  constructor(
    private readonly scene: Scene,
    private readonly target: Target,
    cellOf: CellFinder,
    bearingOf: BearingFinder,
    private readonly changed: Changed,
  ) {
    const remove = html('button', { class: 'remove', 'aria-label': 'Remove this target' }, '×');
    const header = html('header', {}, this.badge, this.name, remove, this.place);
    this.corrections = new Corrections(scene, target, bearingOf, changed);
    this.element.append(header, this.body, this.zone, this.corrections.element, this.ways);
    remove.addEventListener('click', (event) => {
      event.stopPropagation();
      removeTarget(scene, target);
      changed();
    });
    for (const type of ['click', 'focusin'])
      this.element.addEventListener(type, (event) => {
        if (scene.selected === target || event.target === remove) return;
        scene.selected = target;
        changed();
      });
    this.name.addEventListener('input', () => {
      this.name.dataset.shown = target.name = this.name.value;
      changed(this.name);
    });
    onPlaceTyped(this.place, cellOf, (place) => {
      if (place) moveTarget(target, place);
      changed();
    });
  }

  /** The option for the side view: the picked one, the recommended one, or else one that shows what is wrong. */
  get shownOption(): number | undefined {
    const options = this.order?.options ?? [];
    return [
      options.findIndex((option) => option.shot && titleOf(option) === this.picked),
      this.order?.recommended ?? -1,
      options.findIndex((option) => option.obstacle),
      options.findIndex((option) => option.shot),
    ].find((index) => index >= 0);
  }

  update(number: number) {
    const selected = this.scene.selected === this.target;
    if (selected && !this.element.classList.contains('selected'))
      this.badge.scrollIntoView({ block: 'nearest' });
    this.element.classList.toggle('selected', selected);
    this.badge.classList.toggle('selected', selected);
    this.badge.textContent = String(number);
    showValue(this.name, nameOf(this.scene, this.target));
    showPlace(this.place, this.target.place);
    this.corrections.update();
  }

  /** In place of a mission, while there cannot be one. */
  showNote(note: string) {
    this.question = '';
    this.mission = this.order = undefined;
    this.ways.replaceChildren();
    this.zone.textContent = '';
    this.body.replaceChildren(html('p', { class: 'faint' }, note));
  }

  /** `gun` is the selected one, and `reference` is the aim point's. */
  showMission(mission: Mission, gun: number, circle: number, reference: string) {
    const { to, orders } = mission;
    const order = orders[gun];
    [this.mission, this.order] = [mission, order];
    const isAlone = orders.length === 1;
    const range = isAlone && order?.from && to ? distance(order.from, to) : undefined;
    const why = order && (whyNoDirectShot(mission, order) || (isAlone && order.message));
    const hadFocus = this.body.contains(document.activeElement);
    this.badge.classList.toggle('missed', !orders.some(bestOf));
    this.body.replaceChildren(
      html(
        'p',
        { class: 'faint facts' },
        to && this.target.corrections.length > 0 && 'Aim point: ',
        format.facts(reference, to?.z, range),
      ),
      html('p', { class: 'bad why' }, mission.message, !isAlone && why && `Gun ${gun + 1}: `, why),
      !order
        ? ''
        : isAlone
          ? figuresOf(order, circle)
          : batteryTable(mission, circle, gun, (other) => this.selectGun(other)),
    );
    if (hadFocus) this.body.querySelector<HTMLElement>('[aria-pressed=true]')?.focus();
    this.ways.replaceChildren(...(order ? this.waysOf(order, isAlone ? undefined : gun, circle) : []));
    this.markShownOption();
    if (this.isNew && this.scene.selected === this.target)
      this.body.querySelector('.figures, .battery, .why:last-child')?.scrollIntoView({ block: 'nearest' });
    this.isNew = false;
  }

  private selectGun(gun: number) {
    this.scene.selectedGun = gun;
    this.changed();
  }

  /** Every charge and arc of one gun. `gun` is given if there are several. */
  private waysOf(order: Order, gun: number | undefined, circle: number) {
    const others = order.options.filter(
      (option) => option.verdict === 'ok' && option !== bestOf(order),
    ).length;
    const rows = order.options.map((option) => {
      const row = optionRow(option, order, circle);
      row.addEventListener('click', () => {
        this.picked = titleOf(option);
        this.markShownOption();
        this.changed();
      });
      return row;
    });
    const count = gun === undefined && others > 0 && `${others} other solution${others > 1 ? 's' : ''}`;
    const title = gun !== undefined && rows.length > 0 && `Gun ${gun + 1}'s solutions and times of flight`;
    return [
      html('p', { class: 'faint more' }, count),
      html('div', { class: 'options' }, title && html('p', { class: 'faint' }, title), ...rows),
    ];
  }

  private markShownOption() {
    const shown = this.shownOption;
    this.zone.textContent = zoneInWords(this.order?.options[shown ?? -1]);
    this.ways.querySelectorAll('button').forEach((row, index) => (row.ariaPressed = String(index === shown)));
  }
}
