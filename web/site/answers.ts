// What the module in web/engine answers. The keys are those of the command line's JSON.

import type { Ref } from "../guide";

export type FileKind =
  "dump" | "patch" | "project" | "edits" | "workbook" | "picture" | "spec" | "characters" | "battle" | "state" | "save";

export interface Identity {
  kind: FileKind;
  /** Such as `a battery save`. */
  noun: string;
}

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
  /** For each, whether it was applied as one for a copier header. */
  ips_patches: Record<string, boolean>;
  tables: string[];
  is_lufia2: boolean;
  is_snes: boolean;
  file_ending: string;
  is_editable: boolean;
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

export interface Files {
  files: { name: string; bytes: Uint8Array }[];
  warnings: string[];
}

export interface Article {
  title: string;
  sections: {
    heading: string;
    body: { text?: string; fields?: [string, string][]; table?: [headings: string[], rows: string[][]] };
  }[];
}

/** A reference to a row of any table, or from one. */
export interface RowLink extends Ref {
  table: string;
  field: string;
}

export interface Sheet {
  headings: string[];
  rows: string[][];
  /** Those of each row. */
  links: RowLink[][];
  warnings: string[];
}

export interface RowPage extends Ref {
  referred_to_by: RowLink[];
  left_out: string[];
}

export interface Found {
  total: number;
  hits: { address: string; offset: number; facts: string; spec: string; characters?: string | null }[];
  remarks: string[];
}

export interface Spot {
  x: number;
  y: number;
}

export interface Enemy extends Spot {
  lineup: { id: number; name: string }[];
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

export interface Whereabouts {
  now: Now;
  heading: string;
  /** For each of its enemies, such as "asleep". */
  enemy_states: string[];
  warnings: string[];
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
  plans?: { advice: string; steps: string[]; chance: number }[];
  assumes: string[];
}

export interface Outlook {
  next: Next;
  heading: string;
  why_no_plan: string | null;
  /** For each plan, which timings give it. */
  timings: (string | null)[];
}

/** It has the wishes, or a name that is not understood, or another problem. */
export interface Understood {
  wishes?: { term: string; words: string }[];
  unknown?: string;
  is_shared?: boolean;
  candidates?: string[];
  problem?: string;
}

export interface Saved {
  slots: number[];
  game: { slot: number; seed: number };
}

export interface Arrivals {
  floor: number;
  verdict: string;
  steps: string[];
  hits: Hit[];
}

export interface SearchOutline {
  engine: "native" | "emulated";
  cases: number;
  limit: number;
  cases_per_part: number;
  hits_per_part: number;
  /** Why there can be no hit. */
  obstacles: string[];
  /** Why the state seems to be from another image. */
  warning: string | null;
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

export interface BattleChoices {
  characters: (Ref & { level: number; equipment: (Ref | null)[]; spells: Ref[] })[];
  capsules: Ref[];
  bosses: { id: number; monsters: Ref[] }[];
}

export interface BattleOutline {
  has_foes: boolean;
  is_at_menu: boolean;
}

/** `data` is what the command line gives as JSON. */
interface BattleAnswer<Data> {
  remarks: string[];
  data: Data;
}

export interface Odds extends BattleAnswer<{ runs: number; for_the_key: boolean }> {
  article: Article;
}

export interface BattlePlan extends BattleAnswer<unknown> {
  heading: string;
  verdict: string;
  steps: { heading: string; commands: string[] }[];
  menu: string;
}

export interface CurveRow {
  foes: string;
  against: string;
  level: number | null;
  other_level?: number | null;
}

export interface Curve extends BattleAnswer<{ rows: CurveRow[]; other_image?: string }> {
  heading: string;
  /** For each row, its rise if that is one to point out. */
  jumps: (number | null)[];
  /** A PNG file. */
  chart: number[];
}
