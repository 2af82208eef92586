// One marker on the map, and the ways to move and remove it by mouse, finger and keyboard.
import type { Place } from '#wasm/map';
import L from 'leaflet';
import { html } from '../page/dom.ts';

/** Pixels for each arrow key: fine enough to aim by, and with Shift enough to cross the view. */
const keyStep = 4;
const longKeyStep = 40;
/** Pixels from the view's edge at which a moving marker pans the map. */
const panPadding: L.PointTuple = [20, 20];
/** Pixels across: what a finger can grab. layers.css narrows it to the badge for a mouse. */
const size = 40;

const arrows: Record<string, L.PointTuple> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export const positionOf = ({ x, y }: Place) => L.latLng(y, x);

/** To the metre, or to the centimetre once a pixel is finer than half a metre. */
export function placeOf(map: L.Map, { lng, lat }: L.LatLng): Place {
  const digits = map.getZoom() > 1 ? 2 : 0;
  return { x: Number(lng.toFixed(digits)), y: Number(lat.toFixed(digits)) };
}

export interface PinActions {
  /** `gesture` is the same throughout one drag or one press of a key. */
  move(place: Place, gesture: object): void;
  remove(): void;
  select?(): void;
}

export class Pin {
  readonly badge: HTMLElement;
  readonly label = html('span', { class: 'label' });
  private readonly marker: L.Marker;
  private isDragged = false;
  private gesture = {};

  constructor(
    private readonly map: L.Map,
    kind: 'gun' | 'observer' | 'target',
    private readonly actions: PinActions,
  ) {
    this.badge = html('span', { class: `badge ${kind}` });
    const icon = L.divIcon({
      html: html('div', {}, this.badge, this.label),
      className: 'pin',
      iconSize: [size, size],
    });
    this.marker = L.marker([0, 0], { icon, draggable: true, autoPan: true, autoPanPadding: panPadding });
    this.marker.on('click dragstart', () => actions.select?.());
    this.marker.on('dragstart dragend', ({ type }) => {
      this.isDragged = type === 'dragstart';
      this.gesture = {};
    });
    this.marker.on('drag', () => actions.move(placeOf(map, this.marker.getLatLng()), this.gesture));
    this.marker.on('keydown', ({ originalEvent }) => this.press(originalEvent));
    // Leaflet makes up this event for a long press, which on a marker is only the start of a drag.
    this.marker.on('contextmenu', ({ originalEvent }) => originalEvent.isTrusted && actions.remove());
  }

  /** With no place, it leaves the map. */
  show(place?: Place) {
    if (!place) this.marker.remove();
    else if (!this.isDragged) this.marker.setLatLng(positionOf(place)).addTo(this.map);
  }

  private press(event: KeyboardEvent) {
    const arrow = arrows[event.key];
    if (arrow) {
      if (!event.repeat) this.gesture = {};
      const step = L.point(arrow).multiplyBy(event.shiftKey ? longKeyStep : keyStep);
      const position = this.map.unproject(this.map.project(this.marker.getLatLng()).add(step));
      this.actions.select?.();
      this.actions.move(placeOf(this.map, position), this.gesture);
      this.map.panInside(position, { padding: panPadding });
    } else if (event.key === 'Delete' || event.key === 'Backspace') {
      this.map.getContainer().focus();
      this.actions.remove();
    } else if (event.key === 'Enter' || event.key === ' ') {
      this.actions.select?.();
    } else {
      return;
    }
    event.preventDefault();
  }
}
