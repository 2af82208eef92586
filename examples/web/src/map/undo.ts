// Undo and redo for the mission: the markers, the weapon and what it fires in.
import { byId, onClick } from '../page/dom.ts';
import type { Changed, Scene } from './scene.ts';

/** More than anyone steps back through, and small even with a thousand targets. */
const mostSteps = 200;

/** The others change only what is shown, or belong to the terrain. */
const missionSettings = [
  'weapon',
  'speed',
  'drag',
  'charge',
  'spreadAngle',
  'spreadSpeed',
  'windSpeed',
  'windFrom',
  'circle',
] as const;

function stepOf({ settings, weaponFile, guns, observer, targets }: Scene) {
  return {
    values: missionSettings.map((name) => settings[name] ?? null),
    weaponFile,
    guns,
    observer,
    targets,
  };
}

export class UndoHistory {
  /** The mission after each step, as JSON. */
  private steps: string[] = [];
  private position = -1;
  private gesture?: object;

  constructor(
    private readonly scene: Scene,
    private readonly changed: Changed,
  ) {
    onClick('undo', () => this.go(-1));
    onClick('redo', () => this.go(1));
    addEventListener('keydown', (event) => {
      const key = event.key.toLowerCase();
      const isTyping = event.target instanceof HTMLInputElement && event.target.type === 'text';
      if (isTyping || !(event.ctrlKey || event.metaKey) || (key !== 'z' && key !== 'y')) return;
      event.preventDefault();
      this.go(key === 'y' || event.shiftKey ? 1 : -1);
    });
  }

  /** Adds a step if the mission has changed, or extends the last one if its gesture goes on. */
  record(gesture?: object) {
    const now = JSON.stringify(stepOf(this.scene));
    if (now !== this.steps[this.position]) {
      const kept = gesture && gesture === this.gesture ? this.position : this.position + 1;
      const isBackAtStart = this.steps[kept - 1] === now;
      this.steps = [...this.steps.slice(0, isBackAtStart ? kept - 1 : kept), now].slice(-mostSteps);
      this.position = this.steps.length - 1;
      this.gesture = isBackAtStart ? undefined : gesture;
    }
    // Not `disabled`, which would take the focus from the button that was just pressed.
    byId('undo').ariaDisabled = String(this.position === 0);
    byId('redo').ariaDisabled = String(this.position === this.steps.length - 1);
    byId('undo').hidden = byId('redo').hidden = this.steps.length < 2;
  }

  private go(by: number) {
    const step = this.steps[this.position + by];
    if (step === undefined) return;
    this.position += by;
    this.gesture = undefined;
    const { scene } = this;
    const { values, weaponFile, guns, observer, targets } = JSON.parse(step) as ReturnType<typeof stepOf>;
    const index = scene.targets.findIndex((target) => target === scene.selected);
    missionSettings.forEach((name, at) => Object.assign(scene.settings, { [name]: values[at] ?? undefined }));
    Object.assign(scene, { weaponFile, guns, observer, targets, selected: targets[index] ?? targets.at(-1) });
    if (scene.selectedGun >= guns.length) scene.selectedGun = 0;
    this.changed();
  }
}
