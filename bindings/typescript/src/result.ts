// An answer, or the reason why there is none.
import { heap, takeThrown, wasm } from './wasm.js';

/** Why a call that was given good input has no answer. Bad input throws a `TypeError` or a `RangeError`. */
export type Status =
  /** There is no solution, or no hit, within the weapon's `maxFlightTime`. */
  | 'out_of_range'
  /** The target can be hit, but not on the arc that was asked for. */
  | 'no_such_arc'
  /** The mount cannot point that way. */
  | 'outside_limits'
  /** The shot hits something else first. */
  | 'blocked'
  /** No answer could be confirmed; the message says what to try. */
  | 'no_convergence';

export interface Failure<Why extends string = Status> {
  readonly ok: false;
  readonly status: Why;
  /** One sentence that names the cause. */
  readonly message: string;
}

/** Test `ok`, and TypeScript then knows which of the two it is. */
export type Result<Value> = (Value & { readonly ok: true }) | Failure;

/** In the order of the C interface's codes, which start at 1. */
const statuses = [
  'out_of_range',
  'no_such_arc',
  'outside_limits',
  'blocked',
  'invalid_input',
  'no_convergence',
  'invalid_handle',
  'callback_failed',
  'out_of_memory',
] as const;

/** @internal One of the C interface's strings, all of which are ASCII. */
export function readText(address: number): string {
  const bytes = new Uint8Array(heap.buffer, address);
  return String.fromCharCode(...bytes.subarray(0, bytes.indexOf(0)));
}

/** By their addresses: the C interface's messages are constants. */
const messages = new Map<number, string>();

/** With fields named as they are here: `weapon.initSpeed` for `weapon.init_speed`. */
function messageAt(address: number): string {
  let message = messages.get(address);
  if (message === undefined) {
    message = readText(address)
      .replace(/_([a-z])/g, (_, letter: string) => letter.toUpperCase())
      .replaceAll('()', '');
    messages.set(address, message);
  }
  return message;
}

/** @internal A code other than 0. It throws for those that are no fault of one request. */
export function anyFailure(code: number, messageAddress: number): Failure<Status | 'invalid_input'> {
  const status = statuses[code - 1];
  if (status === 'callback_failed') throw takeThrown();
  const message = messageAt(messageAddress);
  if (status === 'out_of_memory') throw new RangeError(message);
  if (status === 'invalid_handle' || status === undefined) throw new Error(message);
  return { ok: false, status, message };
}

/** @internal The failure of the latest call. It throws for bad input. */
export function failure(code: number): Failure {
  const { status, message } = anyFailure(code, wasm.arcshot_message());
  if (status === 'invalid_input') throw new RangeError(message);
  return { ok: false, status, message };
}

/** @internal For the calls that only bad input can fail. */
export function check(code: number): void {
  if (code !== 0) throw new RangeError(failure(code).message);
}
