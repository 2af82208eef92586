// What map.cpp gives to JavaScript. Metres and seconds; x is east, y north and z up.

export interface Point {
  x: number;
  y: number;
  z: number;
}

/** On the ground or the sea, unless `z` is given. */
export interface Place {
  x: number;
  y: number;
  z?: number;
}

/** A preset or a weapon file. */
export interface Weapon {
  name: string;
  title: string;
  /** What to call each, weakest first. A gun's only charge may have no name. */
  charges: string[];
  feelsWind: boolean;
  hasSpread: boolean;
  /** The mils in its sight's circle. */
  circle: number;
  /** Degrees: the barrel's elevation when the sight reads 0. */
  sightOffset: number;
  /** A weapon file's text, as the library writes it. */
  file: string;
  /** Why a file cannot be read, or empty. */
  error: string;
}

export interface Battery {
  /** The name of a preset, or `file`; with any other, `speed` and `drag` are the weapon. */
  weapon: string;
  speed: number;
  drag: number;
  /** A weapon file's text, which `readWeapon` has accepted. */
  file: string;
  /** The only one to fire, counted from 0. */
  charge?: number;
  /** Standard deviations: in degrees each way, and in percent. Each replaces the weapon's own. */
  spreadAngle?: number;
  spreadSpeed?: number;
  wind: Point;
  guns: Place[];
  /** Whether water covers what is below height 0. */
  sea: boolean;
}

/** Metres, as seen by an observer who looks along `bearing`, in degrees. */
export interface Correction {
  add: number;
  right: number;
  bearing: number;
}

export interface Goal {
  place: Place;
  corrections: Correction[];
}

export interface Grid {
  east: number;
  north: number;
  down: boolean;
}

export interface Box {
  west: number;
  south: number;
  east: number;
  north: number;
}

export interface Extent {
  box: Box;
  columns: number;
  rows: number;
  cell: number;
  lowest: number;
  highest: number;
}

export interface Shot {
  /** In parts of the circle that was asked for. The elevation is what the sight reads. */
  elevation: number;
  heading: number;
  time: number;
}

export interface Ellipse {
  centre: Point;
  /** Unit vectors. */
  majorAxis: Point;
  minorAxis: Point;
  majorRadius: number;
  minorRadius: number;
}

/** Where 9 in 10 rounds land, on the slope around the target. */
export interface Zone {
  outline: Ellipse;
  /** Along and across the line of fire, as on the map. */
  length: number;
  width: number;
}

/** One charge on one arc. */
export interface Option {
  mode: string;
  arc: 'low' | 'high';
  verdict: 'ok' | 'blocked' | 'outside limits' | 'out of range' | 'no such arc' | 'no answer';
  message: string;
  shot?: Shot;
  obstacle?: Point;
  /** Only for a weapon with spread. */
  zone?: Zone;
}

/** What one gun does. */
export interface Order {
  /** Why nothing is recommended, or empty. */
  message: string;
  from?: Point;
  options: Option[];
  recommended?: number;
  /** After the first gun fires, for all rounds to land together. */
  delay: number;
}

export interface Mission {
  /** Why there is no aim point, and so no orders; or empty. */
  message: string;
  /** The aim point: the target after its corrections. */
  to?: Point;
  orders: Order[];
  /** These two are only for several guns. The time counts from the first shot. */
  timeOnTarget: number;
  hasCommonCharge: boolean;
  prefersLowArc: boolean;
}

export interface FileOptions {
  cell?: number;
  black?: number;
  white?: number;
  firstRow?: 'north' | 'south';
}

export interface FileOutcome {
  /** What is wrong with the file, or empty. */
  error: string;
  /** The options that its format is read with. */
  uses: (keyof FileOptions)[];
}

export interface MapModule {
  presets(): Weapon[];
  readWeapon(text: string): Weapon;
  /** Where a level line of sight ends. Bearings are in degrees. */
  sighted(observer: Place, bearing: number, distance: number): Point | undefined;
  /** There is none from a place to itself. */
  bearing(from: Place, to: Place): number | undefined;
  cellOf(grid: Grid, reference: string): { place?: Place; message: string };
  /** Eight digits, or empty outside the grid. */
  referenceOf(grid: Grid, x: number, y: number): string;

  /** Room in the module's memory for the file that `readFile` will parse. */
  fileBuffer(size: number): Uint8Array;
  readFile(name: string, options: FileOptions, progress: (share: number) => void): FileOutcome;
  useHeights(southRowFirst: Float32Array, side: number, cell: number): void;
  extent(): Extent;
  /** NaN off the map and where it has no data. */
  height(x: number, y: number): number;
  /** The same at the centres of `side` by `side` cells, north row first. */
  heights(box: Box, side: number): Float32Array;

  /** The point that a place means, or why there is none. */
  locate(place: Place, sea: boolean): { point?: Point; message: string };
  plan(battery: Battery, goal: Goal, circle: number): Mission;
  /** Points along each option of one gun's order, evenly spaced in time; none for one that has no shot. */
  arcs(battery: Battery, from: Point, to: Point, count: number): Point[][];
  /** No shot of the first gun lands outside this part of the map. */
  reach(battery: Battery): Box | undefined;
  /** One row of `side` cells for that gun, counted from the north: 0 out of reach, 1 can be hit, 2 behind terrain. */
  coverage(battery: Battery, box: Box, side: number, row: number): Uint8Array<ArrayBuffer>;
}

export default function load(): Promise<MapModule>;
