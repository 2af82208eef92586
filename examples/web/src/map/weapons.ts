// The list of weapons, weapon files, and the choices that depend on the weapon.
import type { Weapon } from '#wasm/map';
import { byId, find, messageOf, onFileChosen } from '../page/dom.ts';
import { showChoices } from './fields.ts';
import * as format from './format.ts';
import { showMessage } from './message.ts';
import { type Changed, circlesOf, type Scene, weaponOf } from './scene.ts';
import { customWeapon, fileWeapon } from './settings.ts';

/** Bytes: a weapon with every key and the longest drag curve is about 20,000. */
const largestFile = 100_000;

const list = (name: string) => find(`[name=${name}]`, HTMLSelectElement);

/** Unlike `file.text()`, a FileReader follows the byte-order mark of UTF-16. */
function textOf(file: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(new Error('The file cannot be read.'));
    reader.readAsText(file);
  });
}

/** Terrain can be JSON too, so the name does not tell. */
export async function isWeaponFile(file: File): Promise<boolean> {
  return (await textOf(file.slice(0, largestFile)).catch(() => '')).includes('arcshot_weapon');
}

export class Weapons {
  /** Make it before `bindSettings`, so that a new weapon never meets the last one's charge. */
  constructor(
    private readonly scene: Scene,
    private readonly presets: Weapon[],
    private readonly read: (text: string) => Promise<Weapon>,
    private readonly changed: Changed,
  ) {
    onFileChosen('open-weapon', 'weapon-file', (file) => void this.open(file));
    list('weapon').addEventListener('input', () => this.choose(list('weapon').value));
  }

  /** The present weapon stays if the file cannot be used. */
  async open(file: File) {
    try {
      if (file.size > largestFile) throw new Error('A weapon file is at most 100 kB.');
      const text = await textOf(file);
      if (text.includes('\uFFFD')) throw new Error('It is not Unicode text; save it as UTF-8.');
      const weapon = await this.read(text);
      if (weapon.error) throw new Error(weapon.error);
      this.scene.weaponFile = weapon;
    } catch (error) {
      showMessage(`“${file.name}” was not loaded. ${messageOf(error)}`);
      return;
    }
    showMessage('');
    this.choose(fileWeapon);
    this.changed();
  }

  update() {
    const { settings, weaponFile } = this.scene;
    const weapon = weaponOf(this.scene, this.presets);
    const charges = weapon?.charges ?? [];
    showChoices(list('weapon'), [
      ...[...this.presets, ...(weaponFile ? [weaponFile] : [])].map(
        ({ name, title }) => [name, title] as const,
      ),
      [customWeapon, 'Your own speed and drag'],
    ]);
    showChoices(list('charge'), [
      ['', 'Automatic'],
      ...charges.map((name, index) => [index, `Hold ${format.charge(name || '0')}`] as const),
    ]);
    showChoices(
      list('circle'),
      circlesOf(this.scene).map((circle) => [circle, format.circleName(circle)]),
    );
    list('charge').disabled = charges.length < 2;
    for (const name of ['spreadAngle', 'spreadSpeed'])
      find(`[name=${name}]`, HTMLInputElement).placeholder = weapon?.hasSpread ? "The file's" : 'None';
    byId('custom').hidden = settings.weapon !== customWeapon;
    byId('no-drag').hidden = (weapon?.feelsWind ?? settings.drag !== 0) || settings.windSpeed === 0;
    byId('sight-note').hidden = !weapon?.sightOffset;
    byId('sight-offset').textContent = format.angle(weapon?.sightOffset ?? 0, 360).join('');
  }

  /** A weapon file brings its sight's unit. */
  private choose(name: string) {
    const { settings, weaponFile } = this.scene;
    settings.weapon = name;
    settings.charge = undefined;
    if (weaponFile && name === fileWeapon) settings.circle = weaponFile.circle;
    else if (!circlesOf(this.scene).includes(settings.circle)) settings.circle = 6400;
  }
}
