// Work that may take long. It has a worker of its own, so that it holds up no other page.

import { Engine, type Ask, messageOf } from "./engine";
import type { Setup } from "./setup";

/** It may `show` a rough answer, and then a better one. */
export type Work<T> = (ask: Ask, show: (value: T) => void) => Promise<void>;

export class Job<T> {
  status: "running" | "finished" | "stopped" | "failed" = "running";
  /** The best answer so far. */
  value?: T;
  problem?: string;
  /** How much of the next answer is done, from 0 to 1, if that is known. */
  progress?: number;
  /** Set by whatever shows it. */
  onChange = () => {};

  private readonly engine: Engine;

  /** `key` tells it from other jobs of its kind. */
  constructor(
    readonly key: string,
    setup: Setup,
    work: Work<T>,
  ) {
    this.engine = new Engine(setup);
    this.engine.onProgress = ({ done, all }) => this.update({ progress: done / all });
    work(this.engine.ask, (value) => this.update({ value, progress: undefined })).then(
      () => this.end("finished"),
      (error) => this.end("failed", messageOf(error)),
    );
  }

  stop(): void {
    this.end("stopped");
  }

  private end(status: Job<T>["status"], problem?: string): void {
    this.update({ status, problem });
    this.engine.stop();
  }

  private update(news: Partial<Job<T>>): void {
    if (this.status !== "running") return;
    Object.assign(this, news);
    this.onChange();
  }
}
