// Steps a body through each shot as a game would, with the weapon's drag as a force before each tick.

export interface Vector {
  x: number;
  y: number;
  z?: number;
}

/** As shots.cpp prints it. Gravity is for an engine that has no default. */
export interface Shot {
  step: number;
  ticks: number;
  damping: number;
  gravity: number;
  airFriction: number;
  linearDrag: number;
  velocity: [number, number, number];
  wind: [number, number, number];
}

/** A body of unit mass, alone in its world. */
export interface Body {
  position: () => Vector;
  velocity: () => Vector;
  tick: (force: Required<Vector>) => void;
  free?: () => void;
}

/** What each file of engines/ exports: it puts a body at the origin, with the shot's velocity. */
export type Launch = (shot: Shot) => Body;

function drag({ airFriction, linearDrag, wind }: Shot, { x, y, z = 0 }: Vector): Required<Vector> {
  const air = [x - wind[0], y - wind[1], z - wind[2]];
  const rate = airFriction * Math.hypot(...air) + linearDrag;
  return { x: -rate * air[0], y: -rate * air[1], z: -rate * air[2] };
}

/** A line for each shot: the body's position before its last tick, and after it. */
export async function fire(engine: string, shots: Shot[]): Promise<string> {
  const { launch } = (await import(`./engines/${engine}.ts`)) as { launch: Launch };
  const lines = shots.map((shot) => {
    const body = launch(shot);
    const path = [[0, 0, 0]];
    for (let tick = 0; tick < shot.ticks; tick++) {
      body.tick(drag(shot, body.velocity()));
      const { x, y, z = 0 } = body.position();
      path.push([x, y, z]);
    }
    body.free?.();
    return path.slice(-2).flat().join(' ');
  });
  return lines.join('\n');
}
