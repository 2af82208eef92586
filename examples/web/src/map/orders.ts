// How a card prints what one gun must do, or each gun of several.
import type { Mission, Option, Order, Point, Shot } from '#wasm/map';
import { html } from '../page/dom.ts';
import * as format from './format.ts';

export const distance = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);
export const titleOf = ({ mode, arc }: Option) =>
  mode ? `${format.charge(mode)}, ${arc} arc` : `${arc} arc`;
export const bestOf = ({ options, recommended }: Order) => options[recommended ?? -1];

/** The large figures of a gun that fires alone. */
export function figuresOf(order: Order, circle: number) {
  const best = bestOf(order);
  if (!best?.shot) return '';
  return html(
    'dl',
    { class: 'figures' },
    figure(best.mode ? `Mode, ${best.arc} arc` : 'Arc', 'mode', [format.charge(best.mode) || best.arc, '']),
    figure('Elevation', 'elevation', format.angle(best.shot.elevation, circle)),
    figure('Heading', 'heading', format.angle(best.shot.heading, circle)),
    figure('Time', 'time', format.seconds(best.shot.time)),
  );
}

function figure(title: string, name: string, [value, unit]: [string, string]) {
  return html(
    'div',
    {},
    html('dt', {}, title),
    html('dd', { class: name }, value, unit === '°' ? unit : html('span', {}, unit)),
  );
}

function cellsOf({ elevation, heading }: Shot, time: number, circle: number) {
  return [format.angle(elevation, circle), format.angle(heading, circle), format.seconds(time)].map((parts) =>
    html('span', {}, parts.join('')),
  );
}

/** One charge on one arc: its figures, or why it cannot be fired. */
export function optionRow(option: Option, { from }: Order, circle: number) {
  const { shot, obstacle, verdict, message } = option;
  const blocked = obstacle && from && format.blockedAt(distance(from, obstacle));
  const cells =
    shot && verdict === 'ok'
      ? cellsOf(shot, shot.time, circle)
      : [html('span', { class: obstacle ? 'reason bad' : 'reason' }, blocked ?? verdict)];
  const row = html('button', { title: message }, html('span', {}, titleOf(option)), ...cells);
  row.classList.toggle('ok', verdict === 'ok');
  row.disabled = !shot;
  return row;
}

/** A row for each gun, with its delay, and the time on target under them. */
export function batteryTable(
  mission: Mission,
  circle: number,
  selected: number,
  select: (gun: number) => void,
) {
  const rows = mission.orders.map((order, gun) => {
    const best = bestOf(order);
    const row = html(
      'button',
      { 'aria-pressed': String(gun === selected) },
      html('span', {}, html('b', {}, `Gun ${gun + 1}`), best && html('small', {}, titleOf(best))),
      ...(best?.shot
        ? cellsOf(best.shot, order.delay, circle)
        : [html('span', { class: 'reason bad' }, order.message.replace(/^Gun: /, ''))]),
    );
    row.addEventListener('click', () => select(gun));
    return row;
  });
  const titles = ['', 'Elevation', 'Heading', 'Delay'].map((title) => html('span', {}, title));
  const time = html('b', {}, format.seconds(mission.timeOnTarget).join(''));
  const charges = mission.hasCommonCharge ? '' : ' The guns have no charge in common.';
  return html(
    'div',
    { class: 'battery' },
    html('div', { class: 'faint' }, ...titles),
    ...rows,
    mission.orders.some(bestOf) &&
      html('p', { class: 'time-on-target' }, 'Time on target: ', time, ` after the first shot.${charges}`),
  );
}

/** For a gun that is meant to fire on the low arc, where the terrain stops that. Otherwise it is empty. */
export function whyNoDirectShot({ prefersLowArc }: Mission, order: Order): string {
  const obstacle = order.options.findLast(({ arc }) => arc === 'low')?.obstacle;
  if (!prefersLowArc || !order.from || !obstacle || bestOf(order)?.arc === 'low') return '';
  return `No direct shot: it is ${format.blockedAt(distance(order.from, obstacle))}. A gun or a target above the ground needs its altitude: x, y, altitude.`;
}
