// The observer's place, and targets that are called by bearing and distance from there.
import type { Remote } from 'comlink';
import { byId, find } from '../page/dom.ts';
import { type CellFinder, onPlaceTyped, showPlace, typedNumber } from './fields.ts';
import * as format from './format.ts';
import { addTarget, type Changed, type Scene } from './scene.ts';
import type { Calculator } from './worker.ts';

/** m: grid references end there. */
export const longestCall = 100_000;

export class ObserverFields {
  private readonly place = find('#observer', HTMLInputElement);

  constructor(
    private readonly scene: Scene,
    private readonly calculator: () => Remote<Calculator>,
    cellOf: CellFinder,
    private readonly changed: Changed,
  ) {
    onPlaceTyped(this.place, cellOf, (place) => {
      scene.observer = place;
      changed();
    });
    byId('sighting').addEventListener('submit', (event) => {
      event.preventDefault();
      void this.addSighted();
    });
  }

  update() {
    const { observer, settings } = this.scene;
    showPlace(this.place, observer);
    byId('sighting').hidden = !observer;
    byId('bearing-unit').textContent = format.unitName(settings.circle);
  }

  private async addSighted() {
    const { observer, settings } = this.scene;
    const bearing = typedNumber(find('#bearing', HTMLInputElement), Math.floor(settings.circle));
    const distance = typedNumber(find('#distance', HTMLInputElement), longestCall);
    if (!observer || bearing === undefined || distance === undefined) return;
    const seen = await this.calculator().sighted(observer, (bearing / settings.circle) * 360, distance);
    if (!seen) return;
    addTarget(this.scene, { x: Number(seen.x.toFixed(2)), y: Number(seen.y.toFixed(2)) });
    find('#sighting', HTMLFormElement).reset();
    this.changed();
  }
}
