// The WebAssembly module: its functions, its memory and the callbacks that it imports.
import { binary } from './binary.js';

export type CallbackName = 'cast' | 'path' | 'adjust' | 'onBounce';

/** Takes the arguments of the C callback after its context, and returns its code. */
export type Callback = (first: number, second: number, third: number, fourth: number) => number;

/** A callback's name is also that of the function that gives its address. */
interface Exports extends CFunctions, Record<CallbackName, () => number> {
  memory: WebAssembly.Memory;
  _initialize: () => void;
  malloc: (size: number) => number;
  free: (address: number) => void;
  emscripten_stack_get_current: () => number;
  _emscripten_stack_restore: (top: number) => void;
}

/** Those of the innermost call. */
export const callbacks: Partial<Record<CallbackName, Callback>> = {};

const abort = -1; // ARCSHOT_ABORT
let thrown: unknown;

/** What the callback that ended the latest call threw. */
export function takeThrown(): unknown {
  const error = thrown;
  thrown = undefined;
  return error;
}

/** An exception must not unwind through C, so it is kept until the call has returned. */
function imported(name: CallbackName) {
  return (_context: number, first: number, second: number, third: number, fourth: number): number => {
    try {
      return callbacks[name]?.(first, second, third, fourth) ?? 0;
    } catch (error) {
      thrown = error;
      return abort;
    }
  };
}

function decode(base64: string): Uint8Array<ArrayBuffer> {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return bytes;
}

// Compiled at once, so that there is nothing to await. Engines compile each function when it is first called.
export const wasm = new WebAssembly.Instance(new WebAssembly.Module(decode(binary)), {
  env: { emscripten_notify_memory_growth: () => (heap = new DataView(wasm.memory.buffer)) },
  host: {
    cast: imported('cast'),
    path: imported('path'),
    adjust: imported('adjust'),
    onBounce: imported('onBounce'),
  },
}).exports as unknown as Exports;

/** It is replaced when the memory grows, which the caller's getters and callbacks can bring about too. */
export let heap = new DataView(wasm.memory.buffer);

wasm._initialize();
