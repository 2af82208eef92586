// Everything that the user has chosen, which is also everything that a link restores.
import type { Battery, Correction, FileOptions, Goal, Place, Weapon } from '#wasm/map';
import { defaultSettings, fileWeapon, type Settings } from './settings.ts';

export interface Target extends Goal {
  /** Without one, it is called by its number. */
  name?: string;
}

/** A terrain as a link tells it. */
export interface TerrainSource {
  /** Of the user's file, or empty for the island. */
  name: string;
  /** What a PNG, raw or JSON file was read with. */
  scale: FileOptions;
}

export const scaleNumbers = ['cell', 'black', 'white'] as const;
export const scaleNames = [...scaleNumbers, 'firstRow'] as const;

export interface Scene {
  settings: Settings;
  /** The terrain that the figures are for, which may not be open yet. */
  terrain: TerrainSource;
  /** The last one that was opened. It is the weapon only while the settings say so. */
  weaponFile?: Weapon;
  guns: Place[];
  /** The one that the side view and the overlay are for, counted from 0. */
  selectedGun: number;
  observer?: Place;
  targets: Target[];
  selected?: Target;
}

/** Tells the page that the scene has changed. Changes in a row with the same `gesture` are undone together. */
export type Changed = (gesture?: object) => void;

export const longestName = 60;
/** Every gun is solved for every target at each step of a drag. */
const mostGuns = 100;

/** It has every key, so that assigning it to another scene leaves nothing of that one. */
export function emptyScene(): Scene {
  return {
    settings: { ...defaultSettings },
    terrain: { name: '', scale: {} },
    weaponFile: undefined,
    ...noMarkers(),
  };
}

export function noMarkers(): Omit<Scene, 'settings' | 'terrain' | 'weaponFile'> {
  return { guns: [], selectedGun: 0, observer: undefined, targets: [], selected: undefined };
}

export function defaultName(number: number): string {
  return `Target ${number}`;
}

export function nameOf({ targets }: Scene, target: Target): string {
  return target.name ?? defaultName(targets.indexOf(target) + 1);
}

export function addTarget(scene: Scene, place: Place) {
  scene.selected = { place, corrections: [] };
  scene.targets.push(scene.selected);
}

/** Its corrections were for the old place. */
export function moveTarget(target: Target, place: Place) {
  Object.assign(target, { place, corrections: [] });
}

/** Corrections along one line are kept as their sum. */
export function addCorrection({ corrections }: Target, call: Correction) {
  const rounded = (value: number) => Number(value.toFixed(4)); // For a short link; that is under 2 mm in a kilometre.
  const bearing = rounded(call.bearing);
  const before = corrections.at(-1)?.bearing === bearing ? corrections.pop() : undefined;
  const [add, right] = [rounded(call.add + (before?.add ?? 0)), rounded(call.right + (before?.right ?? 0))];
  if (add !== 0 || right !== 0) corrections.push({ add, right, bearing });
}

export function removeTarget(scene: Scene, target: Target) {
  scene.targets = scene.targets.filter((other) => other !== target);
  if (scene.selected === target) scene.selected = scene.targets.at(-1);
}

export function addGun({ guns }: Scene, place: Place) {
  if (guns.length === mostGuns) throw new Error(`A mission has at most ${mostGuns} guns.`);
  guns.push(place);
}

export function removeGun(scene: Scene, index: number) {
  scene.guns.splice(index, 1);
  if (scene.selectedGun >= index) scene.selectedGun = Math.max(scene.selectedGun - 1, 0);
}

function fileInUse({ settings, weaponFile }: Scene): Weapon | undefined {
  return settings.weapon === fileWeapon ? weaponFile : undefined;
}

/** There is none for a speed and a drag of the user's own. */
export function weaponOf(scene: Scene, presets: Weapon[]): Weapon | undefined {
  return fileInUse(scene) ?? presets.find(({ name }) => name === scene.settings.weapon);
}

/** The units on offer for angles, as parts of a circle. */
export function circlesOf(scene: Scene): number[] {
  return [...new Set([360, 6400, 6000, fileInUse(scene)?.circle ?? 360])];
}

export function batteryOf(scene: Scene, guns = scene.guns): Battery | undefined {
  const { weapon, speed, drag, charge, spreadAngle, spreadSpeed, windSpeed, windFrom, sea } = scene.settings;
  const file = fileInUse(scene)?.file ?? '';
  const from = (windFrom * Math.PI) / 180;
  const wind = { x: -windSpeed * Math.sin(from), y: -windSpeed * Math.cos(from), z: 0 };
  return guns.length > 0
    ? { weapon, speed, drag, file, charge, spreadAngle, spreadSpeed, wind, guns: [...guns], sea }
    : undefined;
}
