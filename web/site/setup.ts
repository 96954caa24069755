// The files that the user has given.

import type { FileKind } from "./answers";

export interface Given {
  name: string;
  bytes: Uint8Array;
  /** Whether it came with the demo, so that it is no loss. */
  isBuiltIn?: boolean;
}

/** The files that tell of a game in play. They change nothing in its image. */
export const PLAYED = ["state", "save", "battle"] as const;
export type Played = (typeof PLAYED)[number];

export const isPlayed = (kind: string): kind is Played => PLAYED.some((played) => played === kind);

/** A dump among the changes is a finished hack, to compare with the game. A base is what edits were exported from. */
export interface Change extends Given {
  kind: Exclude<FileKind, Played> | "base";
  /** Whether a patch was made for a dump with a copier header, if the user has said. */
  headered?: boolean;
  /** Whether a patch may write over earlier ones. */
  overlaps?: boolean;
}

export interface Setup extends Partial<Record<Played, Given>> {
  dump: Given;
  changes: Change[];
}

/** All but the dump that is the user's own. */
export const ownFiles = (setup?: Setup): Given[] =>
  [...(setup?.changes ?? []), ...PLAYED.flatMap((kind) => setup?.[kind] ?? [])].filter((file) => !file.isBuiltIn);

/** A browser saves a second `monsters.yaml` as `monsters (1).yaml`. */
const withoutCopyNumber = (name: string) => name.replace(/ ?\(\d+\)(?=\.[^.]*$)/, "");

/**
 * A file that is given again takes the place of its earlier self, and keeps what the user said of that. There is only
 * one hack's image, one project and one spec.
 */
export function withChange(changes: Change[], change: Change): Change[] {
  const isSameFile = (old: Change) => withoutCopyNumber(old.name) === withoutCopyNumber(change.name);
  const isOneOfAKind = ["dump", "project", "spec"].includes(change.kind);
  const isReplaced = (old: Change) => isSameFile(old) || (isOneOfAKind && old.kind === change.kind);
  const place = changes.findIndex(isReplaced);
  const others = changes.filter((old) => !isReplaced(old));
  return others.toSpliced(place < 0 ? others.length : place, 0, { ...changes.find(isSameFile), ...change });
}
