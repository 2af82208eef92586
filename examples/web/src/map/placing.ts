// What a press on the map places, and the hint that says so.
import type { Place } from '#wasm/map';
import type L from 'leaflet';
import { byId, messageOf, onClick } from '../page/dom.ts';
import { showMessage } from './message.ts';
import { placeOf } from './pin.ts';
import { addGun, addTarget, type Changed, type Scene } from './scene.ts';

/** Only some browsers make a long press a right-click. Leaflet's `tapHold` does in all, so theirs would be a second. */
function ignoreNativeLongPress(container: HTMLElement) {
  let isFinger = false;
  container.addEventListener('pointerdown', ({ pointerType }) => (isFinger = pointerType === 'touch'), true);
  container.addEventListener(
    'contextmenu',
    (event) => {
      if (!isFinger || !event.isTrusted) return;
      event.preventDefault();
      event.stopImmediatePropagation();
    },
    true,
  );
}

export class Placing {
  /** What a button has asked for. A plain click then places it too. */
  private asked?: 'gun' | 'observer';

  constructor(
    map: L.Map,
    private readonly scene: Scene,
    private readonly changed: Changed,
  ) {
    ignoreNativeLongPress(map.getContainer());
    map.on('contextmenu', ({ latlng }) => this.place(placeOf(map, latlng)));
    map.on('click', ({ latlng }) => this.asked && this.place(placeOf(map, latlng)));
    for (const kind of ['gun', 'observer'] as const)
      onClick(`place-${kind}`, () => this.ask(this.asked === kind ? undefined : kind));
    addEventListener('keydown', ({ key }) => key === 'Escape' && this.ask());
  }

  update() {
    const { guns, targets, terrain } = this.scene;
    const gun = guns.length > 0 ? `gun ${guns.length + 1}` : 'the gun';
    const next = this.asked ?? (guns.length > 0 ? 'target' : 'gun');
    byId('hint').hidden = !this.asked && guns.length > 0 && targets.length > 0;
    byId('hint-mouse').textContent = this.asked ? 'Click the map' : 'Right-click';
    byId('hint-touch').textContent = this.asked ? 'Tap the map' : 'Long-press';
    byId('hint-what').textContent = { gun, observer: 'the observer', target: 'a target' }[next];
    byId('example').hidden =
      this.asked !== undefined || guns.length + targets.length > 0 || terrain.name !== '';
    for (const kind of ['gun', 'observer']) byId(`place-${kind}`).ariaPressed = String(this.asked === kind);
  }

  private ask(kind?: typeof this.asked) {
    this.asked = kind;
    this.update();
  }

  private place(place: Place) {
    const { scene, asked } = this;
    this.asked = undefined;
    try {
      if (asked === 'observer') scene.observer = place;
      else if (asked === 'gun' || scene.guns.length === 0) addGun(scene, place);
      else addTarget(scene, place);
    } catch (error) {
      showMessage(messageOf(error));
    }
    this.changed();
  }
}
