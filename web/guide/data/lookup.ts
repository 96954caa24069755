// The pages of `games::lufia2::lookup`, with what `guide::Guide` adds to them. Only the keys in use are listed.

export interface Ref {
  id: number;
  name: string;
}

export interface Entry extends Ref {
  /** The tables that could not be read for it. */
  left_out: string[];
}

export interface Protection {
  weaknesses: string[];
  resistances: string[];
  immunities: string[];
  absorbs: string[];
}

/** A line of a `Protection`, in words. */
export interface Defence {
  label: string;
  elements: string[];
  note: string;
}

export interface Effect {
  kind: "physical" | "magic" | "mp_damage" | "healing" | "other";
  elements: string[];
  power: number | null;
  healing: { stat: string }[];
  inflicts: { status: string }[];
  cures: { status: string }[];
  boosted_by: { item: Ref; factor: number }[];
  casts: Ref | null;
}

export type MonsterStat =
  | "level"
  | "hp"
  | "mp"
  | "attack"
  | "defense"
  | "agility"
  | "intelligence"
  | "guts"
  | "magic_resistance"
  | "experience"
  | "gold";

export interface Monster extends Entry, Protection, Record<MonsterStat, number | null> {
  kind: "monster";
  level: number;
  hp: number;
  picture: string;
  drop: { item: Ref; chance: number | null } | null;
  defences: Defence[] | null;
  /** What its choice of a move depends on, if not on chance alone. */
  choice: string;
  most_actions: number | null;
  moves: (Effect & { name: string; per_turn: number | null; calls: Ref | null })[];
  /** Each of `moves` in words. */
  effects: string[];
  found: Habitat;
}

export interface Habitat {
  maps: { map: Ref; enemies: number }[];
  set_battles: SetBattle[];
  overworld: { zone: number; near: Ref[]; chance: number }[];
  sea: { from_level: number; to_level: number | null; chance: number }[];
  called_by: Ref[];
}

export interface SetBattle {
  formation: number;
  maps: Ref[];
  monsters: Ref[];
  bonus_experience: number;
  bonus_gold: number;
}

export interface Item extends Entry {
  kind: "item";
  description: string | null;
  price: number;
  flags: string[];
  slot: string[];
  /** Such as "weapon" or "usable". */
  category: string;
  wearers: Ref[];
  bonuses: { stat: string; amount: number }[];
  uses: (Effect & { used: "battle" | "menu" | "weapon" })[];
  /** Each of `uses` in words. */
  effects: string[];
  protection: Protection | null;
  defences: Defence[];
  ip_attack: (Ref & { cost: number; description: string | null; effect: Effect | null }) | null;
  ip_effect: string;
  /** Whether it only stands for an empty slot. */
  is_nothing: boolean;
  boosts: { spell: Ref; factor: number }[];
  unlocks: Ref[];
  found: {
    shops: Seller[];
    chests: Chest[];
    gifts: Gift[];
    drops: { monster: Ref; chance: number }[];
    in_new_game: number;
    worn_by: Ref[];
  };
}

export interface Spell extends Entry {
  kind: "spell";
  description: string | null;
  mp: number;
  price: number;
  flags: string[];
  learners: Ref[];
  effect: Effect | null;
  effect_in_words: string;
  cast_by_monsters: Ref[];
  cast_by_items: Ref[];
  found: { shops: Seller[]; lessons: Lesson[]; known_by: Ref[] };
}

export interface Seller {
  shop: number;
  maps: Ref[];
  is_prize: boolean;
}

export interface Spot {
  map: Ref;
  x: number | null;
  y: number | null;
}

export interface Chest extends Spot {
  item: Ref;
}

export interface Gift {
  map: Ref;
  item: Ref;
  quantity: number;
}

export interface Lesson {
  map: Ref;
  spell: Ref;
  character: Ref;
}

export interface Ware extends Ref {
  list: "coin_items" | "items" | "weapons" | "armor" | "spells";
  price: number | null;
}

export interface MapEntry extends Entry {
  kind: "map";
  /** Which part of its place it is, such as `B2`. It is empty if it is the whole place. */
  part: string;
  entrances: Spot[];
  exits: Ref[];
  inns: { price: number }[];
  shops: { shop: number; wares: Ware[] }[];
  chests: Chest[];
  gifts: Gift[];
  lessons: Lesson[];
  keys: Ref[];
  enemies: (Spot & { monsters: Ref[] })[];
  set_battles: SetBattle[];
  overworld_monsters: Ref[];
}
