// The files that the user has given. They are kept in this browser, so that a reload does not lose them.

import { del, get, set } from "idb-keyval";
import type { FileKind } from "./answers";

export interface Given {
  name: string;
  bytes: Uint8Array;
}

/** A dump among the changes is a finished hack, to compare with the game. A base is what edits were exported from. */
export interface Change extends Given {
  kind: Exclude<FileKind, "state"> | "base";
  /** Whether a patch was made for a dump with a copier header, if the user has said. */
  headered?: boolean;
  /** Whether a patch may write over earlier ones. */
  overlaps?: boolean;
}

export interface Setup {
  dump: Given;
  changes: Change[];
  state?: Given;
}

const KEY = "romdelve-setup-1";

/** A file that is given again takes the place of its earlier self. */
export function withChange(changes: Change[], change: Change): Change[] {
  const isReplaced = (old: Change) => old.name === change.name || (old.kind === "dump" && change.kind === "dump");
  return changes.some(isReplaced) ? changes.map((old) => (isReplaced(old) ? change : old)) : [...changes, change];
}

// A browser may refuse storage, and the page works without it.

export async function recall(): Promise<Setup | undefined> {
  try {
    return await get<Setup>(KEY);
  } catch {
    return undefined;
  }
}

export async function remember(setup: Setup | undefined): Promise<void> {
  try {
    await (setup ? set(KEY, setup) : del(KEY));
  } catch {}
}
