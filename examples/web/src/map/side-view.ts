// The arcs to one target, seen from the side, over the ground under the chosen one.
import type { Battery, Order, Place, Point } from '#wasm/map';
import { byId, svg } from '../page/dom.ts';
import { blockedAt, metres, multiples, roundStep } from './format.ts';
import { distance, titleOf } from './orders.ts';
import type { Terrain } from './terrain.ts';

const margin = { left: 58, right: 14, top: 8, bottom: 22 };
const arcPoints = 400;
/** The ground goes on this share of the range beyond each end. */
const overhang = 0.05;

/** Metres from the gun toward the target, and altitude. */
type Spot = [number, number];

export function clearSideView(note: string) {
  byId('side-title').textContent = note;
  byId('side-plot').replaceChildren();
}

export async function drawSideView(
  { calculator }: Terrain,
  battery: Battery,
  title: string,
  order?: Order,
  to?: Point,
  shown?: number,
) {
  const { from, options = [] } = order ?? {};
  if (!from || !to || distance(from, to) < 1) {
    clearSideView('No arc to show.');
    return;
  }
  const range = distance(from, to);
  const along = ({ x, y }: Place) =>
    ((x - from.x) * (to.x - from.x) + (y - from.y) * (to.y - from.y)) / range;
  const spotOf = (point: Point): Spot => [along(point), point.z];
  const straight = (first: number, last: number, count: number) =>
    Array.from({ length: count }, (_, index) => {
      const share = first + ((last - first) * index) / (count - 1);
      return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
    });

  const arcs = await calculator.arcs(battery, from, to, arcPoints);
  const chosen = arcs[shown ?? -1];
  // A crosswind bends the arc away from the straight line, and the ground that matters with it.
  const track = [
    ...straight(-overhang, 0, 20),
    ...(chosen ?? straight(0, 1, arcPoints)),
    ...straight(1, 1 + overhang, 20),
  ];
  track.sort((a, b) => along(a) - along(b));
  const heights = await calculator.heightsUnder(track);
  const ground = track.map((place, index): Spot => [along(place), heights[index] ?? NaN]);

  const levels = [...heights.filter(Number.isFinite), from.z, to.z];
  const highest = Math.max(...levels, ...(chosen ?? []).map(({ z }) => z));
  const lowest = Math.min(...levels);
  const room = Math.max(highest - lowest, range / 100) * 0.1;
  const plot = new Plot([-overhang * range, lowest - room], [(1 + overhang) * range, highest + room]);

  const option = options[shown ?? -1];
  const apex = chosen && `, apex ${metres(Math.max(...chosen.map(({ z }) => z)))}`;
  byId('side-title').textContent = `${title} · ${option ? titleOf(option) : 'no arc'}${apex ?? ''}`;
  byId('side-plot').replaceChildren(
    svg(
      'svg',
      { width: plot.width, height: plot.height, role: 'img', 'aria-label': 'The arc over the terrain' },
      ...plot.axes(),
      plot.area(
        ground.map(([x, z]) => [x, battery.sea && z < 0 ? 0 : NaN]),
        'sea',
      ),
      plot.area(ground, 'ground'),
      ...options.flatMap(({ verdict, obstacle }, index) => {
        if (index !== shown && verdict !== 'ok' && !obstacle) return [];
        const spots = (arcs[index] ?? []).map(spotOf);
        const style = `arc ${index === shown ? 'shown' : ''} ${verdict === 'ok' ? '' : 'refused'}`;
        if (!obstacle) return [plot.line(spots, style)];
        const stop = spotOf(obstacle);
        const before = [...spots.filter(([x]) => x < stop[0]), stop];
        const after = [stop, ...spots.filter(([x]) => x >= stop[0])];
        return [plot.line(before, style), plot.line(after, 'arc unflown'), plot.cross(stop, index === shown)];
      }),
      plot.dot(spotOf(from), 'gun'),
      plot.dot(spotOf(to), 'target'),
    ),
  );
}

class Plot {
  readonly width = byId('side-plot').clientWidth;
  readonly height = byId('side-plot').clientHeight;

  constructor(
    private readonly low: Spot,
    private readonly high: Spot,
  ) {}

  private x(along: number) {
    const share = (along - this.low[0]) / (this.high[0] - this.low[0]);
    return margin.left + share * (this.width - margin.left - margin.right);
  }

  private y(altitude: number) {
    const share = (this.high[1] - altitude) / (this.high[1] - this.low[1]);
    return margin.top + share * (this.height - margin.top - margin.bottom);
  }

  private pixel([along, altitude]: Spot) {
    return `${this.x(along).toFixed(1)},${this.y(altitude).toFixed(1)}`;
  }

  axes() {
    const [[left, bottom], [right, top]] = [this.low, this.high];
    const ticks = (from: number, to: number, count: number) =>
      multiples(roundStep(Math.max(1, (to - from) / Math.max(count, 1))), from, to);
    return [
      ...ticks(bottom, top, this.height / 30).flatMap((z) => [
        this.line(
          [
            [left, z],
            [right, z],
          ],
          'rule',
        ),
        svg('text', { x: margin.left - 6, y: this.y(z) + 4, 'text-anchor': 'end' }, metres(z)),
      ]),
      ...ticks(0, right / (1 + overhang), this.width / 80).map((x) =>
        svg('text', { x: this.x(x), y: this.height - 6, 'text-anchor': 'middle' }, metres(x)),
      ),
    ];
  }

  line(spots: Spot[], style: string) {
    return svg('polyline', { class: style, points: spots.map((spot) => this.pixel(spot)).join(' ') });
  }

  /** Filled down to the axis, with gaps where the altitude is NaN. */
  area(spots: Spot[], style: string) {
    const floor = this.low[1];
    const outline = spots.map(([x, z]) => this.pixel([x, Number.isNaN(z) ? floor : z]));
    const corners = [this.pixel([this.high[0], floor]), this.pixel(this.low)];
    return svg('polygon', { class: style, points: [...outline, ...corners].join(' ') });
  }

  dot([along, altitude]: Spot, style: string) {
    return svg('circle', { class: style, cx: this.x(along), cy: this.y(altitude), r: 5 });
  }

  cross(spot: Spot, labelled: boolean) {
    const leftward = this.x(spot[0]) > this.width / 3;
    const place = { x: leftward ? -10 : 10, y: -10, 'text-anchor': leftward ? 'end' : 'start' };
    return svg(
      'g',
      { class: 'blocked', transform: `translate(${this.pixel(spot)})` },
      svg('path', { d: 'M-5-5L5 5M-5 5L5-5' }),
      labelled && svg('text', place, blockedAt(spot[0])),
    );
  }
}
