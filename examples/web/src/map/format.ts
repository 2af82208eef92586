// Figures as the page prints them.

/** The least of 1, 2, 5, 10, 20 and so on that is at least `least`. */
export function roundStep(least: number) {
  const decade = 10 ** Math.floor(Math.log10(least));
  return decade * ([1, 2, 5].find((factor) => decade * factor >= least) ?? 10);
}

/** The multiples of `step` from `from` to `to`. */
export function multiples(step: number, from: number, to: number) {
  const first = Math.ceil(from / step);
  return Array.from({ length: Math.floor(to / step) - first + 1 }, (_, index) => (first + index) * step);
}

const whole = new Intl.NumberFormat('en', { maximumFractionDigits: 0 });

export function metres(value: number) {
  return `${whole.format(Math.round(value) + 0)} m`;
}

/** The number and its unit. A heading that rounds to a whole circle is 0. */
export function angle(value: number, circle: number): [string, string] {
  const digits = circle === 360 ? 2 : 1;
  return [
    (Number(value.toFixed(digits)) % circle).toFixed(digits),
    circle === 360 ? '°' : ` ${unitName(circle)}`,
  ];
}

export function unitName(circle: number): string {
  return circle === 360 ? 'degrees' : circle === 2000 * Math.PI ? 'mrad' : 'mil';
}

export function circleName(circle: number): string {
  return { degrees: 'Degrees', mrad: 'mrad' }[unitName(circle)] ?? `${circle} mils`;
}

/** A name that is only a number needs a word. */
export function charge(name: string): string {
  return /^\d+$/.test(name) ? `Charge ${name}` : name;
}

export function seconds(value: number): [string, string] {
  return [value.toFixed(value < 10 ? 2 : 1), ' s'];
}

/** What is known of a place. */
export function facts(digits: string, altitude?: number, range?: number): string {
  return [
    digits && `Grid ${reference(digits)}`,
    range !== undefined && `${metres(range)} away`,
    altitude !== undefined && `${metres(altitude)} high`,
  ]
    .filter(Boolean)
    .join(' · ');
}

/** Where an arc meets the ground, `range` from the gun. */
export function blockedAt(range: number): string {
  return `blocked at ${Math.round(range) === 0 ? 'the muzzle' : metres(range)}`;
}

export function reference(digits: string) {
  return digits && `${digits.slice(0, digits.length / 2)} ${digits.slice(digits.length / 2)}`;
}
