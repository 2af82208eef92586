// The ellipses in which the rounds land.
import type { Ellipse, Option } from '#wasm/map';
import L from 'leaflet';
import * as format from './format.ts';
import { titleOf } from './orders.ts';

/** The outline is then within 0.1% of the radius. */
const corners = 72;

function outlineOf({ centre, majorAxis, minorAxis, majorRadius, minorRadius }: Ellipse) {
  return Array.from({ length: corners }, (_, corner) => {
    const turn = (2 * Math.PI * corner) / corners;
    const [major, minor] = [majorRadius * Math.cos(turn), minorRadius * Math.sin(turn)];
    const along = (axis: 'x' | 'y') => centre[axis] + major * majorAxis[axis] + minor * minorAxis[axis];
    return L.latLng(along('y'), along('x'));
  });
}

/** For a card. It is empty if the option has no ellipse. */
export function zoneInWords(option?: Option): string {
  if (!option?.zone) return '';
  const size = (metres: number) => (metres < 10 ? `${metres.toFixed(1)} m` : format.metres(metres));
  const { length, width } = option.zone;
  return `9 in 10 rounds land in an ellipse ${size(length)} long and ${size(width)} wide (${titleOf(option)}).`;
}

export class Zones {
  private readonly layer = L.layerGroup();

  constructor(map: L.Map) {
    this.layer.addTo(map);
  }

  show(options: (Option | undefined)[]) {
    this.layer.clearLayers();
    const style = { className: 'zone', interactive: false, smoothFactor: 0 };
    for (const option of options)
      if (option?.zone) L.polygon(outlineOf(option.zone.outline), style).addTo(this.layer);
  }
}
