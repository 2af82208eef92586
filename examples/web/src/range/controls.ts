// The panel: the rules that the user has set, and the figures that the page reports.
import type { Integrator } from 'arcshot';
import { byId, find } from '../page/dom.ts';
import { exact, type Rules, type WeaponName } from './rules.ts';
import { weapons } from './weapons.ts';

const stepRates = [240, 120, 60, 30, 20, 10, 5, 2]; // Hz

const input = (name: string): HTMLInputElement => find(`[name=${name}]`, HTMLInputElement);
const slider = (name: string): number => input(name).valueAsNumber;
const weaponList = find('[name=weapon]', HTMLSelectElement);

weaponList.addEventListener('change', () => {
  for (const [name, value] of Object.entries(weapons[weaponList.value as WeaponName].sliders))
    input(name).valueAsNumber = value;
});

export function show(id: string, text: string): void {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/** Also brings the panel up to date: which sliders it has, and the figures beside them. */
export function readRules(): Rules {
  const weapon = weaponList.value as WeaponName;
  for (const part of document.querySelectorAll<HTMLElement>('[data-weapons]'))
    part.hidden = !part.dataset.weapons?.includes(weapon);
  const method = find('[name=integrator]', HTMLSelectElement).value;
  const rate = stepRates[slider('step')] ?? 60;
  const [speed, drag, bounces] = [slider('speed'), slider('drag'), slider('bounces')];
  const [curve, thrust, spread] = [slider('curve'), slider('thrust'), slider('spread')];
  const [wind, windFrom] = [slider('wind'), slider('windFrom')];
  input('step').disabled = method === 'exact';
  show('speed-value', `${speed} m/s`);
  show('drag-value', `${drag.toFixed(3)} /m`);
  show('curve-value', `${curve.toFixed(3)} /m`);
  show('thrust-value', `${thrust} m/s²`);
  show('spread-value', `${spread.toFixed(1)}°`);
  show('wind-value', `${wind} m/s`);
  show('windFrom-value', `${windFrom}°`);
  show('bounces-value', String(bounces));
  show('step-value', method === 'exact' ? 'none' : `1/${rate} s`);
  const from = (windFrom * Math.PI) / 180;
  return {
    weapon,
    speed,
    drag,
    wind: { x: -wind * Math.sin(from), y: 0, z: wind * Math.cos(from) },
    bounces: input('bounces').closest('[hidden]') ? 0 : bounces,
    curve,
    thrust,
    spread: (spread * Math.PI) / 180,
    integrator: method === 'exact' ? exact : ({ name: method, step: 1 / rate } as Integrator),
  };
}
