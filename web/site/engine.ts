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

let compiled: Promise<WebAssembly.Module> | undefined;

/** The module is fetched and compiled once, for all workers. */
export function loadModule(): Promise<WebAssembly.Module> {
  // Compiling from a stream would need the server to know the type of .wasm files.
  compiled ??= fetch("engine.wasm")
    .then((response) => response.arrayBuffer())
    .then(WebAssembly.compile)
    .catch((cause) => {
      compiled = undefined;
      throw new Error(NOT_LOADED, { cause });
    });
  return compiled;
}

export async function startEngine(): Promise<Engine> {
  const module = await loadModule();
  const worker = new Worker("worker.js");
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
