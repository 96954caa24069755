// Starting and stopping workers that each hold the library.

import { wrap, type Remote } from "comlink";
import type { Calls } from "./worker";

export interface Engine {
  ask: Remote<Calls>;
  /** Ends the worker at once. What it has been asked is then never answered. */
  stop(): void;
}

const NOT_LOADED =
  "romdelve could not be loaded. Open this page from a web server, and check that all of its files are there.";

/** The compiled module, and the address of a copy of the workers' script. */
let loaded: Promise<[WebAssembly.Module, string]> | undefined;

async function fetched(name: string): Promise<ArrayBuffer> {
  const response = await fetch(name);
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  return response.arrayBuffer();
}

/** Both are fetched once and together, so an open page needs no network, and never mixes two versions. */
export function loadModule(): Promise<[WebAssembly.Module, string]> {
  loaded ??= Promise.all([
    // Compiling from a stream would need the server to know the type of .wasm files.
    fetched("engine.wasm").then(WebAssembly.compile),
    fetched("worker.js").then((script) => URL.createObjectURL(new Blob([script], { type: "text/javascript" }))),
  ]).catch((cause) => {
    loaded = undefined;
    throw new Error(NOT_LOADED, { cause });
  });
  return loaded;
}

export async function startEngine(): Promise<Engine> {
  const [module, script] = await loadModule();
  const worker = new Worker(script);
  const ask = wrap<Calls>(worker);
  await new Promise((resolve, reject) => {
    worker.onerror = () => reject(new Error(NOT_LOADED));
    ask.start(module).then(resolve, reject);
  });
  return { ask, stop: () => worker.terminate() };
}

/** Gives `work` an engine of its own, for as long as it runs. */
export async function withEngine<T>(work: (ask: Engine["ask"]) => Promise<T>): Promise<T> {
  const engine = await startEngine();
  return work(engine.ask).finally(engine.stop);
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
