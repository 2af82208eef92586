// Memory for the arguments and answers of one call. A callback may make further calls, so it is a stack.
import { callbacks, heap, wasm, type Callback, type CallbackName } from './wasm.js';

/** Bytes: holds a preview of some thousand points. Anything larger comes from malloc. */
const stackSize = 1 << 18;
/** Calls within callbacks. The WebAssembly's own stack, set in wasm/Makefile, has room for this many. */
const mostNested = 16;
const largestBlock = 2 ** 31;

const bottom = wasm.malloc(stackSize);
const nativeStack = wasm.emscripten_stack_get_current();
let top = bottom;
let depth = 0;
let hasThrown = false;
/** What the calls in progress must undo as they end, with the depth of each. */
const cleanUps: { depth: number; run: () => void }[] = [];

/** How many calls are in progress. */
export function callDepth(): number {
  return depth;
}

/** Runs `job`, and then frees all that it has allocated. */
export function call<T>(job: () => T): T {
  if (depth === mostNested) throw new RangeError(`Calls from callbacks may nest only ${mostNested} deep.`);
  if (hasThrown && depth === 0) {
    // JavaScript's own stack may have overflowed within the WebAssembly, which then did not unwind its own.
    wasm._emscripten_stack_restore(nativeStack);
    hasThrown = false;
  }
  const mark = top;
  depth++;
  try {
    return job();
  } catch (error) {
    hasThrown = true;
    throw error;
  } finally {
    top = mark;
    depth--;
    if (cleanUps.length > 0) cleanUp();
  }
}

function cleanUp(): void {
  while ((cleanUps.at(-1)?.depth ?? 0) > depth) cleanUps.pop()?.run();
}

/** The address of `size` bytes that last until the call ends. They are not cleared. */
export function allocate(size: number): number {
  if (size > bottom + stackSize - top) return allocateLarge(size);
  const address = top;
  top += (size + 7) & ~7;
  return address;
}

function allocateLarge(size: number): number {
  const address = size < largestBlock ? wasm.malloc(size) : 0;
  if (address === 0) throw new RangeError(`WebAssembly has no room for ${size} more bytes.`);
  cleanUps.push({ depth, run: () => wasm.free(address) });
  return address;
}

export function allocateZeros(size: number): number {
  const address = allocate(size);
  new Uint8Array(heap.buffer).fill(0, address, address + size);
  return address;
}

/** A struct as one of the C interface's `arcshot_default_` functions fills it. */
export function allocateDefault(size: number, fill: (address: number) => number): number {
  const address = allocate(size);
  fill(address);
  return address;
}

export function copyOut(address: number, size: number): Uint8Array<ArrayBuffer> {
  return new Uint8Array(heap.buffer, address, size).slice();
}

export function copyIn(bytes: Uint8Array): number {
  const address = allocate(bytes.length);
  new Uint8Array(heap.buffer).set(bytes, address);
  return address;
}

/** Has `callback` answer the C interface until the call ends. */
export function listen(name: CallbackName, callback: Callback): void {
  const outer = callbacks[name];
  cleanUps.push({ depth, run: () => (callbacks[name] = outer) });
  callbacks[name] = callback;
}
