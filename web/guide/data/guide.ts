// The data that `guide::Guide` writes. Its Rust source documents each key.

import type { Item, MapEntry, Monster, Spell } from "./lookup";

export type Kind = "monster" | "item" | "spell" | "map";

export interface Guide {
  version: string;
  image: { label: string; md5: string };
  first_floor: number;
  /** The last of the random floors. */
  last_floor: number;
  floors: Floor[];
  final_floor: {
    floor: number;
    map: number | null;
    monsters: number[] | null;
    rules: { leaves_on_turn: number | null } | null;
  };
  first_chests: { item: number; floors: FloorChance[] }[];
  blue_items: number[];
  iris_items: number[];
  providence_item: number;
  multiworld: string | null;
  monsters: Monster[];
  items: Item[];
  spells: Spell[];
  places: Location[];
  elements: Element[];
  pictures: Record<string, string>;
  picture_sizes: Record<string, [width: number, height: number]>;
  charts: Chart[];
  comparison: Comparison | null;
  left_out: string[];
}

export interface Floor {
  formations: Formation[] | null;
  /** For each size of party. */
  monsters: [id: number, chance: number][][] | null;
  chests: Content[] | null;
  iris: number | null;
  providence: number | null;
  lost_weapons: number;
  lost_armor: number;
}

export interface Formation {
  id: number;
  chance: number;
  monsters: number[];
}

export type Content = [kind: "item" | "spell" | "blue", id: number, chance: number];

export interface FloorChance {
  floor: number;
  chance: number;
  cumulative: number;
}

/** A town, a dungeon or the like, with all its maps. */
export interface Location {
  id: number;
  name: string;
  maps: MapEntry[];
}

export interface Element {
  key: string;
  name: string;
  class: "damage" | "ailment" | "healing";
}

export interface Chart {
  title: string;
  is_logarithmic: boolean;
  floors: Spread[];
  steepest: number[];
  gaps: { ratio: number; floors: number[] }[];
}

export interface Spread {
  floor: number;
  lowest: number;
  mean: number;
  highest: number;
  earlier_mean: number | null;
  ratio: number | null;
}

export interface Comparison {
  against: string;
  differing_bytes: number;
  unreadable: string[];
  changes: Change[];
  whereabouts: Change[];
}

export interface Change {
  topic: string;
  title: string;
  earlier_name: string | null;
  about: { kind: Kind | "floor" | "ip_attack"; id: number } | null;
  phrases: string[];
  has_more: boolean;
}
