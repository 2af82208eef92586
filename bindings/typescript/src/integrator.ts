// How a shot is flown: exactly, or by the steps of a game's physics engine.
import {
  asChoice,
  asObject,
  flag,
  integer,
  number,
  putText,
  struct,
  writeInteger,
  type Writer,
} from './fields.js';
import { check, readText } from './result.js';
import { wasm } from './wasm.js';

/** The manual's page on engines says which versions each fits. */
export type EngineName =
  | 'euler'
  | 'euler_position_first'
  | 'box2d_v2'
  | 'box2d_v3'
  | 'bullet'
  | 'cannon_es'
  | 'godot'
  | 'godot_2d'
  | 'havok'
  | 'jolt'
  | 'matter_js'
  | 'minecraft_arrow'
  | 'minecraft_thrown'
  | 'physx'
  | 'planck'
  | 'rapier'
  | 'unity'
  | 'unity_2d'
  | 'unreal_projectile';

/** Settings as they are typed into that engine. One that is left out is the engine's default; one that it lacks is refused. */
export interface Engine {
  name: EngineName;
  /** s */
  step?: number;
  damping?: number;
  /** Godot's `default_linear_damp`. */
  defaultDamping?: number;
  maxSpeed?: number;
  /** Box2D 2's cap on the move in one step. */
  maxTranslation?: number;
  substeps?: number;
  /** Whether to round the step and the damping as an engine that computes in 32-bit floats does. */
  isFloat?: boolean;
}

/** The default: the exact flight. */
export interface Automatic {
  name: 'automatic';
  /** m: the most that an answer may miss by. Default: 0.001. */
  tolerance?: number;
}

/** The classic Runge-Kutta method. */
export interface RungeKutta {
  name: 'rk4';
  /** s. Default: 0.1. */
  step?: number;
}

/**
 * The step of an engine that has no preset. With `a` the acceleration and `h = step / substeps`, a substep is
 *
 *     v' = brake(cap((v keepBefore + a h) keepAfter))
 *     x' = x + (v' newVelocityShare + v (1 - newVelocityShare)) h
 */
export interface StepRule {
  name: 'step_rule';
  /** s. Default: 1 / 60. */
  step?: number;
  keepBefore?: number;
  keepAfter?: number;
  /** What damping leaves of the velocity, once, after the last substep. */
  keepAtEnd?: number;
  newVelocityShare?: number;
  /** m/s; 0 for no cap. */
  maxSpeed?: number;
  substeps?: number;
  /** Whether the cap also acts when a velocity is set, before any step. */
  capsLaunch?: boolean;
  /** Whether drag and the weapon's forces are an impulse before the first substep. Then `a` is gravity alone. */
  forcesAreImpulses?: boolean;
  /** m/s: a substep that is slower than this is braked. */
  brakeSpeed?: number;
  /** m/s²: what the brake takes off the speed, down to rest. */
  braking?: number;
}

/** A name alone means its default settings. */
export type Integrator = EngineName | Engine | Automatic | RungeKutta | StepRule;

function listEngines(): EngineName[] {
  const names: EngineName[] = [];
  for (let name; (name = wasm.arcshot_engine_name(names.length));) names.push(readText(name) as EngineName);
  return names;
}

/** For a list to choose from. */
export const engineNames: readonly EngineName[] = Object.freeze(listEngines());

const nameField = [0, (): void => undefined] as const;
const [engine, rule] = [c.settings.engine, c.settings.rule];

const writeEngine = struct<Engine>({
  name: nameField,
  step: [engine + c.engine.step, number],
  damping: [engine + c.engine.damping, number],
  defaultDamping: [engine + c.engine.default_damping, number],
  maxSpeed: [engine + c.engine.max_speed, number],
  maxTranslation: [engine + c.engine.max_translation, number],
  substeps: [engine + c.engine.substeps, integer],
  isFloat: [engine + c.engine.is_float, flag],
});

/** The integrators that are no engine, each with its code in the C interface. */
const others = [
  {
    name: 'automatic',
    code: 0,
    write: struct<Automatic>({ name: nameField, tolerance: [c.settings.tolerance, number] }),
  },
  {
    name: 'step_rule',
    code: 2,
    write: struct<StepRule>({
      name: nameField,
      step: [rule + c.step_rule.step, number],
      keepBefore: [rule + c.step_rule.keep_before, number],
      keepAfter: [rule + c.step_rule.keep_after, number],
      keepAtEnd: [rule + c.step_rule.keep_at_end, number],
      newVelocityShare: [rule + c.step_rule.new_velocity_share, number],
      maxSpeed: [rule + c.step_rule.max_speed, number],
      substeps: [rule + c.step_rule.substeps, integer],
      capsLaunch: [rule + c.step_rule.caps_launch, flag],
      forcesAreImpulses: [rule + c.step_rule.forces_are_impulses, flag],
      brakeSpeed: [rule + c.step_rule.brake_speed, number],
      braking: [rule + c.step_rule.braking, number],
    }),
  },
  {
    name: 'rk4',
    code: 3,
    write: struct<RungeKutta>({ name: nameField, step: [c.settings.rk4_step, number] }),
  },
];

const names = [...others.map((other) => other.name), ...engineNames];

/** @internal Into an `arcshot_settings`. An engine also sets the environment. */
export const writeIntegrator: Writer = (settings, value, name) => {
  const integrator = typeof value === 'string' ? { name: value } : asObject(value, name);
  const chosen = integrator.name;
  const other = others[asChoice(chosen, names, `${name}.name`)];
  if (other) writeInteger(settings + c.settings.integrator, other.code);
  else check(wasm.arcshot_use_engine(putText(chosen as EngineName), settings));
  (other?.write ?? writeEngine)(settings, integrator, name);
};
