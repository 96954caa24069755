// What is remembered beside the address. It lasts as long as the browser's tab, through reloads.

import type { ScrollState } from "./scroll_state";

export interface Memory {
  party?: number;
  /** Whether each fold that the reader has touched is open, by its name. */
  folds: Record<string, boolean>;
  /** How each entry of the history was left, by its key. */
  scrollStates: Record<string, ScrollState>;
  /** Where each kind of page was last seen, by its view. */
  latest: Record<string, { address: string; scrollState?: ScrollState }>;
}

const NAME = `romdelve ${location.pathname}`;
/** More than a browser keeps of a tab's history. */
const MOST_SCROLL_STATES = 200;

// A browser may refuse storage, as in a sandboxed frame. Then only a reload forgets.

export function recall(): Memory {
  const blank = { folds: {}, scrollStates: {}, latest: {} };
  try {
    return { ...blank, ...JSON.parse(sessionStorage.getItem(NAME) ?? "{}") };
  } catch {
    return blank;
  }
}

export function store(memory: Memory): void {
  const scrollStates = Object.fromEntries(Object.entries(memory.scrollStates).slice(-MOST_SCROLL_STATES));
  try {
    sessionStorage.setItem(NAME, JSON.stringify({ ...memory, scrollStates }));
  } catch {
    return;
  }
}
