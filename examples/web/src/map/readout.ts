// The grid reference, coordinates and altitude under the pointer.
import type L from 'leaflet';
import { byId, html } from '../page/dom.ts';
import * as format from './format.ts';
import type { Scene } from './scene.ts';
import { gridOf } from './settings.ts';
import type { Terrain } from './terrain.ts';

export class Readout {
  /** On the screen, since the map can move under a pointer that stays still. */
  private pointer?: L.Point;

  /** `moved` is called when another place comes under the pointer. */
  constructor(
    private readonly map: L.Map,
    private readonly scene: Scene,
    moved: () => void,
  ) {
    const follow = (event: PointerEvent) => {
      const hasLeft = event.type === 'pointerleave' && event.pointerType === 'mouse';
      this.pointer = hasLeft ? undefined : map.mouseEventToContainerPoint(event);
      moved();
    };
    for (const type of ['pointermove', 'pointerdown', 'pointerleave'] as const)
      map.getContainer().addEventListener(type, follow);
    map.on('move', moved);
  }

  async show({ calculator }: Terrain) {
    if (this.pointer) {
      const { lng: x, lat: y } = this.map.containerPointToLatLng(this.pointer);
      const { settings } = this.scene;
      const { point, reference } = await calculator.probe(gridOf(settings), { x, y }, settings.sea);
      byId('readout').replaceChildren(
        html('b', {}, format.reference(reference)),
        html('span', {}, `${x.toFixed(0)}, ${y.toFixed(0)}`),
        html('b', {}, point ? format.metres(point.z) : 'no ground'),
      );
    }
    byId('readout').hidden = !this.pointer;
  }
}
