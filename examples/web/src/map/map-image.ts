// The user's own picture of the map, laid over the relief. It changes no figure.
import type { Box } from '#wasm/map';
import L from 'leaflet';
import { byId, find, onClick, onFileChosen } from '../page/dom.ts';
import { boundsOf } from './base-layers.ts';
import { showMessage } from './message.ts';
import type { Settings } from './settings.ts';

/** Between Leaflet's tiles, at 200, and the overlay of what can be hit, at 300. */
const paneOrder = '250';

export class MapImage {
  private shown?: { url: string; layer: L.ImageOverlay };
  private bounds = L.latLngBounds([0, 0], [0, 0]);
  private readonly pane: HTMLElement;

  constructor(private readonly map: L.Map) {
    this.pane = map.createPane('image');
    this.pane.style.zIndex = paneOrder;
    onFileChosen('open-image', 'image-file', (file) => this.open(file));
    onClick('remove-image', () => {
      this.remove();
      byId('open-image').focus();
    });
  }

  /** The present image stays until the new one has loaded. */
  open(file: File) {
    const url = URL.createObjectURL(file);
    const layer = L.imageOverlay(url, this.bounds, { pane: 'image', className: 'map-image', alt: file.name });
    layer.on('load', () => {
      this.remove();
      this.shown = { url, layer: layer.setBounds(this.bounds) };
      this.showControls(file.name);
      showMessage('');
    });
    layer.on('error', () => {
      layer.remove();
      URL.revokeObjectURL(url);
      showMessage(
        `“${file.name}” was not loaded. It is not an image that the browser can show, such as a PNG, JPEG or WebP.`,
      );
    });
    layer.addTo(this.map);
  }

  /** Each edge is the terrain's, unless the settings give it. */
  place(terrain: Box, settings: Settings) {
    const box = { ...terrain };
    for (const [edge, name] of [
      ['west', 'imageWest'],
      ['east', 'imageEast'],
      ['south', 'imageSouth'],
      ['north', 'imageNorth'],
    ] as const) {
      box[edge] = settings[name] ?? terrain[edge];
      find(`[name=${name}]`, HTMLInputElement).placeholder = String(terrain[edge]);
    }
    const isInOrder = box.west < box.east && box.south < box.north;
    byId('image-problem').hidden = isInOrder;
    this.pane.hidden = !isInOrder;
    this.pane.style.opacity = `${settings.imageOpacity}%`;
    this.bounds = boundsOf(box);
    this.shown?.layer.setBounds(this.bounds);
  }

  private remove() {
    if (!this.shown) return;
    this.shown.layer.remove();
    URL.revokeObjectURL(this.shown.url);
    this.shown = undefined;
    this.showControls('');
  }

  private showControls(name: string) {
    byId('image-name').textContent = name || 'None';
    byId('remove-image').hidden = byId('image-options').hidden = name === '';
  }
}
