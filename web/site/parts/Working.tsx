import type { ComponentChildren } from "preact";

import { Notice } from "../../guide";
import type { Job } from "../job";

interface Props<T> {
  job: Job<T> | undefined;
  restart: () => void;
  /** What it is doing, such as `Fighting…`. */
  doing: string;
  children: (value: T) => ComponentChildren;
}

/** A job's progress with a way to stop it, and its best answer so far. */
export function Working<T>({ job, restart, doing, children }: Props<T>) {
  if (!job) return null;
  const { status, value, problem, progress } = job;
  const isRunning = status === "running";
  return (
    <div class="job" data-status={status}>
      {(isRunning || status === "stopped") && (
        <div class="row progress">
          <button onClick={isRunning ? () => job.stop() : restart}>{isRunning ? "Stop" : "Start again"}</button>
          {isRunning && <progress aria-label={doing} value={progress} />}
          <output>{isRunning ? doing : "Stopped."}</output>
        </div>
      )}
      {problem && <Notice isError>{problem}</Notice>}
      {value !== undefined && children(value)}
    </div>
  );
}
