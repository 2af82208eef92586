// From a weapon, an environment and an integrator to a solver's handle.
import { writeEnvironment, type Environment } from './environment.js';
import { readInteger, writeInteger } from './fields.js';
import { CachedHandle, sweepIfDue } from './handles.js';
import { writeIntegrator, type Integrator } from './integrator.js';
import { allocateDefault, call, copyIn, copyOut } from './memory.js';
import { wasm } from './wasm.js';
import { writeWeapon, type Weapon } from './weapon.js';

const curveField = c.settings.forces + c.forces.drag_curve;
const countField = c.settings.forces + c.forces.drag_point_count;

export function solverHandle(
  weapon: Weapon,
  environment: Environment,
  integrator?: Integrator,
): CachedHandle {
  sweepIfDue();
  return call(() => {
    const at = allocateDefault(c.settings.sizeof, wasm.arcshot_default_settings);
    writeWeapon(at, weapon, 'weapon');
    if (integrator !== undefined) writeIntegrator(at, integrator, 'integrator');
    writeEnvironment(at + c.settings.environment, environment, 'environment');

    const settings = copyOut(at, c.settings.sizeof);
    const curveBytes = readInteger(at + countField) * c.drag_point.sizeof;
    const curve = curveBytes > 0 ? copyOut(readInteger(at + curveField), curveBytes) : undefined;
    const create = (handle: number): number => {
      const copy = copyIn(settings);
      if (curve) writeInteger(copy + curveField, copyIn(curve));
      return wasm.arcshot_solver_create(copy, handle);
    };
    return new CachedHandle(create, wasm.arcshot_solver_destroy, curveBytes);
  });
}
