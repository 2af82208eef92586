// Keeps the cards, the side view and the marks on the map in step with the scene.
import { byId } from '../page/dom.ts';
import { Card } from './card.ts';
import type { BearingFinder } from './corrections.ts';
import type { CellFinder } from './fields.ts';
import type { Markers } from './markers.ts';
import { bestOf } from './orders.ts';
import { batteryOf, type Changed, nameOf, type Scene, type Target } from './scene.ts';
import { gridOf } from './settings.ts';
import { clearSideView, drawSideView } from './side-view.ts';
import type { Terrain } from './terrain.ts';
import type { Zones } from './zones.ts';

export class Missions {
  private readonly cards = new Map<Target, Card>();

  constructor(
    private readonly scene: Scene,
    private readonly markers: Markers,
    private readonly zones: Zones,
    private readonly cellOf: CellFinder,
    private readonly bearingOf: BearingFinder,
    private readonly changed: Changed,
  ) {}

  /** One card for each target. */
  update() {
    for (const [target, card] of this.cards) {
      if (this.scene.targets.includes(target)) continue;
      if (card.element.contains(document.activeElement)) this.passFocusFrom(card.element);
      card.element.remove();
      this.cards.delete(target);
    }
    this.scene.targets.forEach((target, index) => {
      const card =
        this.cards.get(target) ?? new Card(this.scene, target, this.cellOf, this.bearingOf, this.changed);
      this.cards.set(target, card);
      if (!card.element.isConnected) byId('cards').append(card.element);
      card.update(index + 1);
    });
  }

  /** To the same button of a neighbour, or to Undo if there is none. */
  private passFocusFrom({ nextElementSibling, previousElementSibling }: Element) {
    const neighbour = nextElementSibling ?? previousElementSibling;
    (neighbour?.querySelector<HTMLElement>('.remove') ?? byId('undo')).focus();
  }

  /** Drops every figure, as they belong to another terrain or gun. */
  withhold(note: string) {
    for (const [target, card] of this.cards) {
      card.showNote(note);
      this.markers.showMission(target);
    }
    this.markers.showObstacle();
    this.zones.show([]);
    clearSideView(note);
  }

  /** Solves each target whose question has changed. */
  async solve(terrain: Terrain) {
    const { settings, selected, selectedGun } = this.scene;
    const battery = batteryOf(this.scene);
    if (!battery) {
      this.withhold('Place the gun.');
      return;
    }
    const [circle, grid] = [settings.circle, gridOf(settings)];
    await Promise.all(
      Array.from(this.cards, async ([target, card]) => {
        const goal = { place: target.place, corrections: target.corrections };
        const question = JSON.stringify([battery, selectedGun, goal, circle, grid]);
        if (card.question === question) return;
        const { mission, reference } = await terrain.calculator.plan(battery, goal, circle, grid);
        card.question = question;
        card.showMission(mission, selectedGun, circle, reference);
        this.markers.showMission(target, mission);
      }),
    );

    const card = selected && this.cards.get(selected);
    const shown = card?.shownOption;
    const option = card?.order?.options[shown ?? -1];
    this.markers.showObstacle(option?.obstacle);
    this.zones.show(
      card?.mission?.orders.map((order) => (order === card.order ? option : bestOf(order))) ?? [],
    );
    if (!selected || !card) clearSideView('Place a target to see its arc.');
    else {
      const title = `${battery.guns.length > 1 ? `Gun ${selectedGun + 1} to ` : ''}${nameOf(this.scene, selected)}`;
      await drawSideView(terrain, battery, title, card.order, card.mission?.to, shown);
    }
  }
}
