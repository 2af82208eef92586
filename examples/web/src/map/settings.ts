// The scene's single values: their defaults, how they are read, and their limits.
import type { Grid } from '#wasm/map';
import { parseNumber } from './parse.ts';

export const customWeapon = 'custom';
export const fileWeapon = 'file';

const unset = undefined as number | undefined;

/** Each key is the name of a form field and of a parameter of the link. */
export const defaultSettings = {
  weapon: 'sochor',
  speed: 150,
  drag: 0.0002,
  /** The only one to fire, counted from 0. */
  charge: unset,
  /** Standard deviations, in degrees and in percent. */
  spreadAngle: unset,
  spreadSpeed: unset,
  windSpeed: 0,
  windFrom: 270,
  circle: 360,
  overlay: false,
  sea: true,
  gridEast: 0,
  gridNorth: 0,
  gridDown: false,
  /** Where the edges of the user's map image lie, if not on the terrain's. */
  imageWest: unset,
  imageEast: unset,
  imageSouth: unset,
  imageNorth: unset,
  /** Percent: roads can be read, and the relief still shows through. */
  imageOpacity: 80,
};

export type Settings = typeof defaultSettings;
export const settingNames = Object.keys(defaultSettings) as (keyof Settings)[];

/** Sets a setting from its text, or throws. */
export function assign(settings: Settings, name: keyof Settings, text: string, parse = parseNumber) {
  const usual = defaultSettings[name];
  if (typeof usual === 'string') Object.assign(settings, { [name]: text });
  else if (usual === undefined && !text.trim()) Object.assign(settings, { [name]: undefined });
  else if (typeof usual === 'boolean') Object.assign(settings, { [name]: parseSwitch(text) });
  else Object.assign(settings, { [name]: parse(text) });
}

function parseSwitch(text: string) {
  if (text !== 'true' && text !== 'false') throw new Error('It must be true or false.');
  return text === 'true';
}

/** m/s: the least that the library takes. */
const slowestShot = 1e-9;
/** m/s: the most that the library takes. */
const fastestAir = 1e6;
/** m/s: beyond any storm, so that a direction typed in the wrong field is noticed. */
const strongestWind = 100;

/** The most that the library takes. */
const widestSpread = { spreadAngle: 90, spreadSpeed: 50 };

/** What is wrong with a setting's value, or nothing. */
export function faultIn(settings: Settings, name: keyof Settings): string {
  const { speed, drag, windSpeed, windFrom } = settings;
  if (name === 'speed' && speed < slowestShot) return 'The speed must be more than 0.';
  if (name === 'drag' && drag < 0)
    return "The drag cannot be negative; Arma's configs carry the opposite sign.";
  if (name === 'windSpeed' && (windSpeed < 0 || windSpeed > strongestWind))
    return `The wind must be from 0 to ${strongestWind} m/s.`;
  if (name === 'windFrom' && (windFrom < 0 || windFrom > 360))
    return 'The direction must be from 0 to 360 degrees.';
  if (name === 'spreadAngle' || name === 'spreadSpeed') {
    const spread = settings[name] ?? 0;
    if (spread < 0 || spread > widestSpread[name])
      return `The spread must be from 0 to ${widestSpread[name]}.`;
  }
  return '';
}

/** A link may hold a speed, a drag or a wind that cannot be fired with. */
export function firingFault(settings: Settings): string {
  if (Math.abs(settings.windSpeed) > fastestAir) return faultIn(settings, 'windSpeed');
  return settings.weapon === customWeapon ? faultIn(settings, 'speed') || faultIn(settings, 'drag') : '';
}

export function gridOf({ gridEast, gridNorth, gridDown }: Settings): Grid {
  return { east: gridEast, north: gridNorth, down: gridDown };
}
