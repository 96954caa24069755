// What every part of the site can ask for.

import { createContext } from "preact";
import { useContext, useEffect, useRef } from "preact/hooks";

import { useRedraw } from "../guide";
import { type Ask, Stopped, messageOf } from "./engine";
import { Job, type Work } from "./job";
import { type Opened, Workbench } from "./workbench";

/** It is wrapped anew for each change, so that its users are drawn again. */
export const SiteContext = createContext({ workbench: new Workbench() });

export const useWorkbench = (): Workbench => useContext(SiteContext).workbench;

export function useOpened(): Opened {
  const { opened } = useWorkbench();
  if (!opened) throw new Error("this part needs an open game");
  return opened;
}

/** Both are missing while the library works. */
export interface Answer<T> {
  value?: T;
  problem?: string;
}

const MOST_KEPT = 100;
const kept = new WeakMap<Opened, Map<string, Answer<unknown>>>();

/** The library's answer to a question. It is kept under `key`, so that Back finds a page as it was left. */
export function useAnswer<T>(key: string, question: (ask: Ask) => Promise<T>): Answer<T> {
  const opened = useOpened();
  const redraw = useRedraw();
  const answers = kept.get(opened) ?? new Map<string, Answer<unknown>>();
  kept.set(opened, answers);

  function keep(answer: Answer<T>) {
    const [oldest] = answers.keys();
    if (oldest && answers.size >= MOST_KEPT) answers.delete(oldest);
    answers.set(key, answer);
    redraw();
  }

  useEffect(() => {
    if (answers.has(key)) return;
    question(opened.engine.ask).then(
      (value) => keep({ value }),
      (error) => error instanceof Stopped || keep({ problem: messageOf(error) }),
    );
  }, [opened, key, answers.has(key)]);
  return (answers.get(key) ?? {}) as Answer<T>;
}

export const isPending = (answer: Answer<unknown>): boolean => !("value" in answer || "problem" in answer);

/** The answer, or the one before it until it has come. What is drawn from it then keeps its focus and its place. */
export function useLatest<T>(answer: Answer<T>): Answer<T> {
  const latest = useRef(answer);
  if (!isPending(answer)) latest.current = answer;
  return latest.current;
}

/**
 * The job that answers the question `key`, and a function that starts it afresh. It goes on while the reader is on
 * another page, until a job with another key takes its `slot`.
 */
export function useJob<T>(
  slot: string,
  key: string,
  work: Work<T>,
  startsAtOnce = true,
): [Job<T> | undefined, () => void] {
  const { jobs, built } = useOpened();
  const redraw = useRedraw();
  const job = jobs.get(slot)?.key === key ? (jobs.get(slot) as Job<T>) : undefined;
  if (job) job.onChange = redraw;

  function start() {
    jobs.get(slot)?.stop();
    jobs.set(slot, new Job(key, built, work));
    redraw();
  }

  useEffect(() => {
    // The reader may have started it since the drawing.
    if (jobs.get(slot)?.key === key) return;
    if (startsAtOnce) start();
    else jobs.get(slot)?.stop();
  }, [jobs, slot, key]);
  return [job, start];
}
