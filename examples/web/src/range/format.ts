// Figures as the page words them.
import type { Point } from 'arcshot';

export function length(metres: number) {
  return metres < 0.1 ? `${(metres * 1000).toFixed(1)} mm` : `${metres.toFixed(2)} m`;
}

/** A unit vector as an elevation and a compass heading. */
export function angles({ x, y, z }: Point): string {
  const degrees = (radians: number) => (radians * 180) / Math.PI;
  const elevation = degrees(Math.atan2(y, Math.hypot(x, z)));
  const heading = Math.round(degrees(Math.atan2(x, -z)) + 360) % 360;
  return `${Math.abs(elevation).toFixed(1)}° ${elevation < 0 ? 'down' : 'up'}, heading ${heading}°`;
}
