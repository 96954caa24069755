// The library in a worker, which can be stopped at any moment.
//
// A light copy of the module comes first, and is enough to open a dump and make its guide. It traps when it is asked
// for more. The question then goes to the whole module, which has been on its way meanwhile.

import { type Remote, wrap } from "comlink";
import type { Setup } from "./setup";
import type { Calls, Progress } from "./worker";

/** The files' names hold their hashes, so that a page never mixes two versions. `scripts/site.ts` gives them. */
declare const FILES: Record<"light" | "whole" | "worker", string>;

export type Ask = Remote<Calls>;

const NOT_LOADED =
  "A part of romdelve could not be loaded. Check your connection and try again, or reload the page. It must come from a web server.";
const FAILED = "romdelve itself has failed on this. Nothing is lost; please report it, with the files that you gave.";

/** Fetches a file once. If that fails, the next call tries again. */
function once<T>(name: string, use: (content: ArrayBuffer) => T | Promise<T>): () => Promise<T> {
  let loading: Promise<T> | undefined;
  async function load() {
    const response = await fetch(name);
    if (!response.ok) throw new Error(`${name}: ${response.status}`);
    return use(await response.arrayBuffer());
  }
  return () =>
    (loading ??= load().catch((cause) => {
      loading = undefined;
      throw new Error(NOT_LOADED, { cause });
    }));
}

let hasWhole = false;
// Compiling from a stream would need the server to know the type of .wasm files.
const light = once(FILES.light, (module) => WebAssembly.compile(module));
const whole = once(FILES.whole, (module) => WebAssembly.compile(module).then((it) => ((hasWhole = true), it)));
const script = once(FILES.worker, (text) => URL.createObjectURL(new Blob([text], { type: "text/javascript" })));

/** Waits for the light module. Once the whole one has followed, the page needs no network. */
export async function loadModules(): Promise<void> {
  await Promise.all([light(), script()]);
  whole().then(
    () => (document.body.dataset.loaded = "whole"),
    () => addEventListener("online", loadModules, { once: true }),
  );
}

export class Stopped extends Error {}

interface Thread {
  worker: Worker;
  ask: Ask;
  isWhole: boolean;
}

export class Engine {
  /** Its calls are answered in turn. The worker starts with the first. */
  readonly ask = new Proxy({} as Ask, {
    get:
      (_, name: keyof Calls) =>
      (...words: unknown[]) =>
        this.enqueue(name, words),
  });
  onProgress = (_progress: Progress) => {};

  private thread?: Thread;
  private queue: Promise<unknown> = Promise.resolve();
  private isStopped = false;
  /** Each ends a call that has not been answered. */
  private readonly waiting = new Set<(reason: Stopped) => void>();

  /** With a `setup`, that is opened first. */
  constructor(private setup?: Setup) {}

  /** Ends the worker at once. All that it has been or will be asked fails with `Stopped`. */
  stop(): void {
    this.isStopped = true;
    this.discard();
    for (const reject of this.waiting) reject(new Stopped());
  }

  private enqueue(name: keyof Calls, words: unknown[]): Promise<unknown> {
    return new Promise((resolve, reject) => {
      if (this.isStopped) return reject(new Stopped());
      this.waiting.add(reject);
      const answered = this.queue.then(() => this.call(name, words, hasWhole));
      this.queue = answered.then(resolve, reject).then(() => this.waiting.delete(reject));
    });
  }

  private async call(name: keyof Calls, words: unknown[], wantsWhole: boolean): Promise<unknown> {
    try {
      const { ask } = this.thread ?? (await this.start(wantsWhole));
      const answer = await (ask[name] as (...words: unknown[]) => Promise<unknown>)(...words);
      if (name === "open") this.setup = words[0] as Setup;
      return answer;
    } catch (error) {
      if (!(error instanceof Error && error.name === "RuntimeError")) throw error;
      // A module that has trapped may be in any state.
      const wasWhole = this.thread?.isWhole;
      this.discard();
      if (wasWhole) throw new Error(FAILED, { cause: error });
      return this.call(name, words, true);
    }
  }

  private async start(isWhole: boolean): Promise<Thread> {
    const [module, address] = await Promise.all([isWhole ? whole() : light(), script()]);
    if (this.isStopped) throw new Stopped();
    const worker = new Worker(address);
    const thread = (this.thread = { worker, ask: wrap<Calls>(worker), isWhole });
    worker.addEventListener("message", ({ data }) => data.progress && this.onProgress(data.progress));
    await new Promise((resolve, reject) => {
      worker.onerror = () => reject(new Error(NOT_LOADED));
      thread.ask.start(module).then(resolve, reject);
    });
    if (this.setup) await thread.ask.open(this.setup);
    return thread;
  }

  private discard(): void {
    this.thread?.worker.terminate();
    this.thread = undefined;
  }
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
