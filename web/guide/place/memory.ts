// What is remembered beside the address. It lasts as long as the browser's tab, through reloads.

import type { Posture } from "./posture";

export interface Memory {
  party?: number;
  /** Whether each fold that the reader has touched is open, by its name. */
  folds: Record<string, boolean>;
  /** How each entry of the history was left, by its key. */
  postures: Record<string, Posture>;
  /** Where each kind of page was last seen, by its view. */
  latest: Record<string, { address: string; posture?: Posture }>;
}

const NAME = `romdelve ${location.pathname}`;
/** More than a browser keeps of a tab's history. */
const MOST_POSTURES = 200;

// A browser may refuse storage, as in a sandboxed frame. Then only a reload forgets.

export function recall(): Memory {
  const blank = { folds: {}, postures: {}, latest: {} };
  try {
    return { ...blank, ...JSON.parse(sessionStorage.getItem(NAME) ?? "{}") };
  } catch {
    return blank;
  }
}

export function store(memory: Memory): void {
  const postures = Object.fromEntries(Object.entries(memory.postures).slice(-MOST_POSTURES));
  try {
    sessionStorage.setItem(NAME, JSON.stringify({ ...memory, postures }));
  } catch {
    return;
  }
}
