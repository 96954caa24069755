// What the module in web/engine answers. The keys are those of the command line's JSON.

export type FileKind = "dump" | "patch" | "project" | "edits" | "picture" | "state";

export interface Verification {
  game: string | null;
  name: string | null;
  status: "verified" | "modified" | "unsupported" | "unknown";
  message: string;
  md5: string;
  sha1?: string;
  size: number;
  mapping?: string;
  title: string | null;
  checksum: { stored: number; computed: number } | null;
}

export interface Summary {
  original: Verification;
  /** What was done to the file to get the image. */
  cleaning: string[];
  changed: Verification | null;
  label: string;
  notes: string[];
  ips_patches: string[];
  tables: string[];
  is_lufia2: boolean;
}

/** A reason why a patch or some edits are refused. */
export interface Problem {
  files: string[];
  message: string;
  /** What the user can say or do to get past it. */
  ask: "header" | "overlap" | "alone" | "base" | null;
}

export interface Differences {
  bytes: number | null;
  tables: { table: string; summary: string }[];
  unreadable: { table: string; side: string; problem: string }[];
}

export interface TableFiles {
  files: Record<string, string>;
  warnings: string[];
}

export interface Spot {
  x: number;
  y: number;
}

export interface Enemy extends Spot {
  lineup: { id: number; name: string }[];
  beaten?: boolean;
  awake?: boolean;
  in_battle?: boolean;
}

export type ChestKind = "item" | "spell" | "blue" | "iris" | "providence";

export interface Chest extends Spot {
  kind: ChestKind;
  id: number;
  name: string;
  opened?: boolean;
}

export interface Floor {
  stairs: Spot | null;
  healing_tile: Spot | null;
  stairs_reachable: boolean | null;
  enemies: Enemy[];
  chests: Chest[];
}

export interface Now extends Floor {
  place: "floor" | "lobby" | "final" | "elsewhere";
  floor: number | null;
}

export interface Candidate extends Floor {
  chance: number;
  skip: number;
  frame: number;
}

export interface Prospect {
  kind: ChestKind | "monster" | "healing-tile" | "unreachable-stairs";
  id: number | null;
  name: string;
  chance: number;
}

export interface Next {
  floor: number;
  candidates: Candidate[];
  summary: Prospect[];
  plans?: { advice: string; chance: number }[];
  obstacles?: string[];
  assumes: string[];
}

export interface SearchOutline {
  engine: "native" | "emulated";
  cases: number;
  limit: number;
  cases_per_part: number;
  hits_per_part: number;
  /** Why there can be no hit. */
  obstacles: string[];
}

export interface Hit extends Floor {
  seed: number | null;
  skip: number;
  frame: number;
  burn: number;
}

export interface SearchPart {
  hits: Hit[];
  cases: number;
}
