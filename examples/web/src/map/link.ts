// A scene as the part of a link after the #: weapon=mk6&gun=4000,5000&target=4500,6200~Bridge
// Old links must keep opening, so parameters are only ever added, and any number that a field once took is read.
import type { Correction, Weapon } from '#wasm/map';
import { messageOf } from '../page/dom.ts';
import { formatCoordinates, parseCoordinates, parseNumber } from './parse.ts';
import * as scenes from './scene.ts';
import { assign, customWeapon, defaultSettings, faultIn, fileWeapon, settingNames } from './settings.ts';

const mostTargets = 1000;

export function linkOf(scene: scenes.Scene): string {
  const link = new URLSearchParams();
  for (const name of settingNames)
    if (scene.settings[name] !== defaultSettings[name]) link.set(name, String(scene.settings[name]));
  if (scene.terrain.name) link.set('terrain', scene.terrain.name);
  for (const [name, value] of Object.entries(scene.terrain.scale)) link.set(name, String(value));
  for (const gun of scene.guns) link.append('gun', formatCoordinates(gun, ','));
  if (scene.selectedGun > 0) link.set('selectedGun', String(scene.selectedGun + 1));
  if (scene.observer) link.set('observer', formatCoordinates(scene.observer, ','));
  for (const { name, place, corrections } of scene.targets) {
    link.append('target', formatCoordinates(place, ',') + (name === undefined ? '' : `~${name}`));
    for (const { add, right, bearing } of corrections)
      link.append('correction', [add, right, bearing].join());
  }
  if (scene.selected && scene.selected !== scene.targets[0])
    link.set('selected', String(scene.targets.indexOf(scene.selected) + 1));
  if (scene.weaponFile && scene.settings.weapon === fileWeapon)
    link.set('weaponFile', JSON.stringify(JSON.parse(scene.weaponFile.file)));
  return link.toString().replaceAll('%2C', ',').replaceAll('%7E', '~');
}

/** The text of a link's weapon file, which only the library can read. */
export function weaponTextIn(link: string): string {
  return new URLSearchParams(link).get('weaponFile') ?? '';
}

/**
 * `weaponFile` is what the library made of `weaponTextIn(link)`.
 * Throws if any part is wrong, since the rest of the scene would then give other figures than it did.
 */
export function sceneOf(link: string, presets: Weapon[], weaponFile: Weapon): scenes.Scene {
  const scene = scenes.emptyScene();
  for (const [key, value] of new URLSearchParams(link)) {
    try {
      if (key !== 'weaponFile') read(scene, key, value);
      else if (weaponFile.error) throw new Error(weaponFile.error);
      else if (scene.weaponFile) throw new Error('A link holds one weapon file.');
      else scene.weaponFile = weaponFile;
    } catch (error) {
      throw refusal(key, messageOf(error));
    }
  }
  checkWeapon(scene, presets);
  scene.selected ??= scene.targets[0];
  return scene;
}

function refusal(key: string, cause: string): Error {
  return new Error(`The link's “${key.slice(0, scenes.longestName)}” cannot be used. ${cause}`);
}

/** The weapon, and the parts whose choices depend on it. */
function checkWeapon(scene: scenes.Scene, presets: Weapon[]) {
  const { weapon: name, charge, circle } = scene.settings;
  const weapon = scenes.weaponOf(scene, presets);
  if (!weapon && name === fileWeapon)
    throw refusal('weapon', 'Its “weaponFile” is missing. Was the link cut short?');
  if (!weapon && name !== customWeapon)
    throw refusal(
      'weapon',
      `The weapons are ${[...presets.map((preset) => preset.name), customWeapon].join(', ')}.`,
    );
  const count = weapon?.charges.length ?? 0;
  if (charge !== undefined && (count < 2 || weapon?.charges[charge] === undefined))
    throw refusal(
      'charge',
      count < 2 ? 'This weapon has only one.' : `It must be a whole number from 0 to ${count - 1}.`,
    );
  const circles = scenes.circlesOf(scene);
  if (!circles.includes(circle)) throw refusal('circle', `It must be one of ${circles.join(', ')}.`);
}

function parseCorrection(text: string): Correction {
  const [add, right, bearing, ...rest] = text.split(',').map(parseNumber);
  if (add === undefined || right === undefined || bearing === undefined || rest.length > 0)
    throw new Error('It must be add,right,bearing.');
  if (bearing < 0 || bearing > 360) throw new Error('The bearing must be from 0 to 360 degrees.');
  return { add, right, bearing };
}

function read(scene: scenes.Scene, key: string, value: string) {
  const setting = settingNames.find((name) => name === key);
  const scalePart = scenes.scaleNumbers.find((name) => name === key);
  if (setting) {
    assign(scene.settings, setting, value);
    // Only the settings of the first links may be past their limits.
    const fault = setting.startsWith('spread') && faultIn(scene.settings, setting);
    if (fault) throw new Error(fault);
  } else if (key === 'terrain') {
    scene.terrain.name = value;
  } else if (scalePart) {
    if (value.trim()) scene.terrain.scale[scalePart] = parseNumber(value);
  } else if (key === 'firstRow') {
    if (value !== 'north' && value !== 'south') throw new Error('It must be north or south.');
    scene.terrain.scale.firstRow = value;
  } else if (key === 'gun') {
    scenes.addGun(scene, parseCoordinates(value));
  } else if (key === 'selectedGun') {
    scene.selectedGun = parseNumber(value) - 1;
    if (!scene.guns[scene.selectedGun]) throw new Error('There is no such gun before it.');
  } else if (key === 'observer') {
    scene.observer = parseCoordinates(value);
  } else if (key === 'target') {
    if (scene.targets.length === mostTargets) throw new Error(`A link holds at most ${mostTargets} targets.`);
    const [place = '', ...rest] = value.split('~');
    const name = rest.join('~').slice(0, scenes.longestName);
    const isNamed = rest.length > 0 && name !== scenes.defaultName(scene.targets.length + 1);
    scene.targets.push({ name: isNamed ? name : undefined, place: parseCoordinates(place), corrections: [] });
  } else if (key === 'correction') {
    const target = scene.targets.at(-1);
    if (!target) throw new Error('There is no target before it.');
    scenes.addCorrection(target, parseCorrection(value));
  } else if (key === 'selected') {
    scene.selected = scene.targets[parseNumber(value) - 1];
    if (!scene.selected) throw new Error('There is no such target before it.');
  } else {
    throw new Error('There is no such setting.');
  }
}
