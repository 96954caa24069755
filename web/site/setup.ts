// The files that the user has given.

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

/** A browser saves a second `monsters.yaml` as `monsters (1).yaml`. */
const withoutCopyNumber = (name: string) => name.replace(/ ?\(\d+\)(?=\.[^.]*$)/, "");

/** A file that is given again takes the place of its earlier self. There is only one hack's image, and one project. */
export function withChange(changes: Change[], change: Change): Change[] {
  const isOneOfAKind = change.kind === "dump" || change.kind === "project";
  const isReplaced = (old: Change) =>
    withoutCopyNumber(old.name) === withoutCopyNumber(change.name) || (isOneOfAKind && old.kind === change.kind);
  const place = changes.findIndex(isReplaced);
  const others = changes.filter((old) => !isReplaced(old));
  return place < 0 ? [...others, change] : [...others.slice(0, place), change, ...others.slice(place)];
}
