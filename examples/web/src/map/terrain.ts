// Each terrain gets a worker of its own. So the current one stays in use while a file loads, a bad file cannot
// harm it, and closing it gives back all of its memory.
import type { Extent, FileOutcome } from '#wasm/map';
import { proxy, type Remote, wrap } from 'comlink';
import type { Calculator, FileRequest, Opener } from './worker.ts';
import TerrainWorker from './worker.ts?worker&inline';

export interface Terrain {
  /** Nothing for the island. */
  source?: FileRequest;
  /** The parts of the scale that its format is read with. */
  uses: FileOutcome['uses'];
  extent: Extent;
  calculator: Remote<Calculator>;
  /** Its calls then never return. */
  close(): void;
}

/** The library has refused a file. */
export class Refusal extends Error {
  constructor(readonly outcome: FileOutcome) {
    super(outcome.error);
  }
}

/** Once `loading` is aborted, it never returns. */
export async function openTerrain(
  loading?: AbortSignal,
  source?: FileRequest,
  progress?: (share: number) => void,
): Promise<Terrain> {
  loading?.throwIfAborted();
  const worker = new TerrainWorker();
  const close = () => worker.terminate();
  loading?.addEventListener('abort', close);
  const calculator = await wrap<Opener>(worker)(source, progress && proxy(progress));
  const outcome = await calculator.outcome();
  if (outcome.error) throw new Refusal(outcome);
  return { source, uses: outcome.uses, calculator, extent: await calculator.extent(), close };
}

/** Returns a function that starts `job`, or has it run once more if it is running. A drag then queues nothing. */
export function coalesced(job: () => Promise<void>) {
  let requests = 0;
  async function run() {
    try {
      for (let served = 0; served < requests;) {
        served = requests;
        await job();
      }
    } finally {
      requests = 0;
    }
  }
  return () => {
    if (requests++ === 0) void run();
  };
}
