// The part of a target's card that takes an observer's corrections.
import type { Correction, Place } from '#wasm/map';
import { html } from '../page/dom.ts';
import { remark, typedNumber } from './fields.ts';
import * as format from './format.ts';
import { longestCall } from './observer.ts';
import { addCorrection, type Changed, type Scene, type Target } from './scene.ts';

/** In degrees. There is none from a place to itself. */
export type BearingFinder = (from: Place, to: Place) => Promise<number | undefined>;

const directions = { Add: [1, 0], Drop: [-1, 0], Left: [0, -1], Right: [0, 1] } as const;

/** "add 100, left 50 along 63.43°" */
function inWords({ add, right, bearing }: Correction, circle: number): string {
  const parts = [
    add && `${add > 0 ? 'add' : 'drop'} ${Math.abs(add)}`,
    right && `${right > 0 ? 'right' : 'left'} ${Math.abs(right)}`,
  ];
  return `${parts.filter(Boolean).join(', ')} along ${format.angle((bearing / 360) * circle, circle).join('')}`;
}

export class Corrections {
  private readonly metres = html('input', { value: 50, inputmode: 'decimal', autocomplete: 'off' });
  private readonly calls = html(
    'div',
    { class: 'fields calls' },
    html('label', {}, 'Correct by, m', this.metres),
  );
  private readonly words = html('span');
  private readonly made = html('p', { class: 'corrected' }, this.words);
  readonly element = html('div', { class: 'corrections' }, this.calls, this.made);

  constructor(
    private readonly scene: Scene,
    private readonly target: Target,
    private readonly bearingOf: BearingFinder,
    private readonly changed: Changed,
  ) {
    for (const [name, [along, across]] of Object.entries(directions)) {
      const button = html('button', {}, name);
      button.addEventListener('click', () => void this.correct(along, across));
      this.calls.append(button);
    }
    const reset = html('button', { class: 'quiet', 'aria-label': 'Reset the corrections' }, 'Reset');
    reset.addEventListener('click', () => {
      target.corrections = [];
      changed();
      this.element.closest('.card')?.querySelector<HTMLElement>('.options button:enabled, .remove')?.focus();
    });
    this.made.append(reset);
  }

  update() {
    const { observer, selected, settings } = this.scene;
    const { corrections } = this.target;
    this.calls.hidden = !observer || selected !== this.target;
    this.made.hidden = corrections.length === 0;
    this.words.textContent = `Corrected: ${corrections.map((call) => inWords(call, settings.circle)).join('; ')}`;
  }

  /** The line runs to the target itself, not to the last aim point, so that corrections add up. */
  private async correct(along: number, across: number) {
    const metres = typedNumber(this.metres, longestCall);
    if (!this.scene.observer || metres === undefined) return;
    const bearing = await this.bearingOf(this.scene.observer, this.target.place);
    if (bearing === undefined) {
      remark(
        this.metres,
        'The observer stands on this target, so there is no line to correct along.',
        'problem',
      );
      return;
    }
    addCorrection(this.target, { add: along * metres, right: across * metres, bearing });
    this.changed();
  }
}
