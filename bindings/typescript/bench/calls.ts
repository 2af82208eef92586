// Times the calls of bindings/c/bench/bench.cpp, on the same scenes, beside that program's times for the C++
// templates: node calls.js PROGRAM
import { environments, Solver, World, type AimRequest, type Cast } from 'arcshot';
import { execFileSync } from 'node:child_process';

const count = 1000;
/** ms for each row: long enough for the engine to optimise it. */
const rowTime = 400;
const rounds = 3;

/** Each answer is stored, so that the engine must make all of it. */
const answers = new Array<{ ok: boolean }>(8);

function each<Input>(inputs: Input[], call: (input: Input) => { ok: boolean }): () => void {
  return () => {
    inputs.forEach((input, index) => {
      const answer = (answers[index % answers.length] = call(input));
      if (!answer.ok) throw new Error(JSON.stringify(answer));
    });
  };
}

/** A spiral of targets on level ground. */
function targets(range: number, isYUp = false): AimRequest[] {
  return Array.from({ length: count }, (_, turn) => {
    const distance = range * (0.2 + (0.8 * turn) / count);
    const [x, north] = [Math.cos(turn) * distance, Math.sin(turn) * distance];
    return { to: isYUp ? { x, y: 0, z: north } : { x, y: north, z: 0 } };
  });
}

const aims = (gun: Solver, requests: AimRequest[]): (() => void) =>
  each(requests, (request) => gun.aim(request));

const rocket = { initSpeed: 350, airFriction: 0.000132 };
const ball = { initSpeed: 30, airFriction: 0.005 };
const [launcher, hand] = [new Solver(rocket), new Solver(ball)];
const packed = Float64Array.from(targets(4000).flatMap(({ to }) => [to.x, to.y, 0]));
const throws = Array.from({ length: count }, (_, index) => ({
  from: { x: 0, y: 0, z: 2 },
  velocity: { x: 3, y: 20, z: 5 + (15 * index) / count },
}));
const level = new World({ planes: [{}] });
const ground: Cast = (from, to) =>
  from.z < 0 || to.z >= 0 ? null : { fraction: from.z / (from.z - to.z), normal: { x: 0, y: 0, z: 1 } };

const jobs = {
  'aim in a vacuum': aims(new Solver({ initSpeed: 40 }), targets(100)),
  'aim with drag': aims(launcher, targets(4000)),
  "aim in Unity's steps": aims(
    new Solver({ initSpeed: 40 }, environments.unity, { name: 'unity', damping: 0.1 }),
    targets(100, true),
  ),
  'aim with a motor': aims(new Solver({ ...rocket, motor: { thrust: 120, burnTime: 1.5 } }), targets(4000)),
  'aim with spin': aims(new Solver({ ...ball, spin: { lift: 0.002, curve: 0.001 } }), targets(50)),
  'aim in a batch': () => launcher.aimBatch({ to: packed }),
  landing: each(throws, (launch) => hand.fly(launch).landing()),
  'impact on a plane': each(throws, (launch) => hand.fly(launch).impact(level)),
  'preview through a cast': each(throws, (launch) => hand.fly(launch).previewImpact(ground, { count: 32 })),
};

/** ns for one call, in the best pass. */
function time(job: () => unknown): number {
  let best = Infinity;
  for (const end = performance.now() + rowTime; performance.now() < end;) {
    const start = performance.now();
    job();
    best = Math.min(best, performance.now() - start);
  }
  return (best * 1e6) / count;
}

const lines = execFileSync(process.argv[2], ['raw'], { encoding: 'utf8' }).split('\n');
const native = new Map(lines.map((line) => [line.split('\t')[0], Number(line.split('\t')[1])]));
const passes = Array.from({ length: rounds }, () => Object.values(jobs).map(time));

console.log('| call | C++ | TypeScript |\n|---|--:|--:|');
Object.keys(jobs).forEach((name, row) => {
  const [usual, own] = [native.get(name) ?? NaN, Math.min(...passes.map((pass) => pass[row]))];
  console.log(`| ${name} | ${usual.toFixed(0)} ns | ${own.toFixed(0)} ns, ${(own / usual).toFixed(1)}x |`);
});
