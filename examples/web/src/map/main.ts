// The artillery map: ties the scene to the map, the panel, the link and the terrain.
import type { Place } from '#wasm/map';
import L from 'leaflet';
import { byId, find, messageOf, onClick } from '../page/dom.ts';
import { Address } from './address.ts';
import { boundsOf, GridLines, ReliefLayer } from './base-layers.ts';
import { CoverageLayer } from './coverage.ts';
import { bindSettings, onPlaceTyped } from './fields.ts';
import { GunFields } from './guns.ts';
import { sceneOf, weaponTextIn } from './link.ts';
import { MapImage } from './map-image.ts';
import { Markers } from './markers.ts';
import { showMessage } from './message.ts';
import { Missions } from './missions.ts';
import { ObserverFields } from './observer.ts';
import { formatCoordinates, quoted } from './parse.ts';
import { Placing } from './placing.ts';
import { Readout } from './readout.ts';
import { addTarget, batteryOf, emptyScene, noMarkers } from './scene.ts';
import { firingFault, gridOf } from './settings.ts';
import { TerrainPanel } from './terrain-panel.ts';
import { coalesced, openTerrain, type Terrain } from './terrain.ts';
import { UndoHistory } from './undo.ts';
import { isWeaponFile, Weapons } from './weapons.ts';
import { Zones } from './zones.ts';

/** Pixels: zoomed out, the whole terrain is about this wide; zoomed in, one cell is. */
const smallestMap = 200;
const largestCell = 48;
/** Even a terrain of a few cells can be zoomed by this many doublings. */
const leastZoomRange = 3;

const island = await openTerrain();
const presets = await island.calculator.presets();

const scene = emptyScene();
const map = L.map('map', {
  crs: L.CRS.Simple,
  zoomSnap: 0.25,
  zoomDelta: 0.5,
  tapHold: true,
  zoomControl: false,
  attributionControl: false,
});
L.control.zoom({ position: 'topright' }).addTo(map);
const gridLines = new GridLines(map);
const coverage = new CoverageLayer(map);
const image = new MapImage(map);
const markers = new Markers(map, scene, changed);
const placing = new Placing(map, scene, changed);
const missions = new Missions(
  scene,
  markers,
  new Zones(map),
  cellOf,
  (from, to) => calculator().bearing(from, to),
  changed,
);
const guns = new GunFields(scene, cellOf, changed);
const observer = new ObserverFields(scene, calculator, cellOf, changed);
const weapons = new Weapons(scene, presets, (text) => calculator().readWeapon(text), changed);
const showSettings = bindSettings(scene, changed);
const undoHistory = new UndoHistory(scene, changed);
const address = new Address(scene, followLink);
const terrains = new TerrainPanel(island, scene, replaceTerrain, changed);

let current = showTerrain(island);
const readout = new Readout(map, scene, () => current.probe());

/** Puts a terrain on the map, and returns the jobs that use it. */
function showTerrain(terrain: Terrain) {
  const { box, cell } = terrain.extent;
  const relief = new ReliefLayer(terrain);
  const span = Math.max(box.east - box.west, box.north - box.south);
  map.options.minZoom = Math.floor(Math.log2(smallestMap / span));
  map.options.maxZoom = Math.max(
    Math.floor(Math.log2(largestCell / cell)),
    map.options.minZoom + leastZoomRange,
  );
  map.fitBounds(boundsOf(box), { animate: false }).addLayer(relief);
  return {
    relief,
    solve: coalesced(async () => {
      await guns.showFacts(whyNoFigures() ? undefined : terrain);
      if (whyNoFigures()) missions.withhold(whyNoFigures());
      else await missions.solve(terrain);
    }),
    cover: coalesced(() => {
      const { settings, selectedGun } = scene;
      const battery = batteryOf(scene, scene.guns.slice(selectedGun, selectedGun + 1));
      return coverage.show(terrain, settings.overlay && !whyNoFigures() ? battery : undefined);
    }),
    probe: coalesced(() => readout.show(terrain)),
  };
}

function replaceTerrain() {
  current.relief.remove();
  missions.withhold('');
  current = showTerrain(terrains.terrain);
}

function calculator() {
  return terrains.terrain.calculator;
}

function whyNoFigures(): string {
  return terrains.fitsScene ? firingFault(scene.settings) : 'Waiting for the terrain of this link.';
}

async function cellOf(reference: string): Promise<Place> {
  const { extent } = terrains.terrain;
  const { place, message } = await calculator().cellOf(gridOf(scene.settings), reference);
  const cure = 'Coordinates need a comma: x, y.';
  if (!place) throw new Error(`${message} ${cure}`);
  if (terrains.fitsScene && !boundsOf(extent.box).contains([place.y, place.x]))
    throw new Error(
      `As a grid reference, ${quoted(reference)} is ${formatCoordinates(place)}, off the map. ${cure}`,
    );
  return place;
}

function changed(gesture?: object) {
  const { settings } = scene;
  const { box } = terrains.terrain.extent;
  undoHistory.record(gesture);
  weapons.update();
  showSettings();
  for (const part of [guns, observer, placing, markers, missions, terrains]) part.update();
  gridLines.show(box, gridOf(settings));
  image.place(box, settings);
  current.solve();
  current.cover();
  current.probe();
  address.writeSoon();
}

async function followLink(link: string) {
  const weaponFile = await calculator().readWeapon(weaponTextIn(link));
  try {
    Object.assign(scene, sceneOf(link, presets, weaponFile));
    const { charge, spreadAngle, spreadSpeed } = scene.settings;
    if ((scene.observer ?? charge ?? spreadAngle ?? spreadSpeed) !== undefined)
      find('#mission', HTMLDetailsElement).open = true;
    showMessage('');
    terrains.followLink();
  } catch (error) {
    showMessage(messageOf(error));
  }
  changed();
}

async function openDropped(file: File) {
  // Of all the kinds of image, only PNG holds heights.
  if (file.type.startsWith('image/') && file.type !== 'image/png') image.open(file);
  else if (await isWeaponFile(file)) await weapons.open(file);
  else await terrains.load(file);
}

onPlaceTyped(find('#new-target', HTMLInputElement), cellOf, (place) => {
  if (place) addTarget(scene, place);
  changed();
});
onClick('dismiss', () => showMessage(''));
onClick('clear', () => {
  Object.assign(scene, noMarkers());
  changed();
});
addEventListener('dragover', (event) => event.preventDefault());
addEventListener('drop', (event) => {
  const file = event.dataTransfer?.files[0];
  if (!file) return;
  event.preventDefault();
  void openDropped(file);
});
new ResizeObserver(() => current.solve()).observe(byId('side-plot'));

await address.read();
byId('loading').hidden = true;
document.body.inert = false;
