// What lists and searches say of an item or a place.

import { counted } from "../parts/format";
import type { Item, Monster, Spell } from "./lookup";
import { type Book, distinct } from "./book";
import type { Location } from "./guide";

/** What the game's menus call each bonus. */
export const BONUS_LABELS: Record<string, string> = {
  attack: "ATP",
  defense: "DFP",
  strength: "STR",
  agility: "AGL",
  intelligence: "INT",
  guts: "GUT",
  magic_resistance: "MGR",
};

export const bonusOf = (item: Item, stat: string) => item.bonuses.find((bonus) => bonus.stat === stat)?.amount;

export const itemTags = ({ guide }: Book, item: Item): string[] => [
  ...(item.flags.includes("cursed") ? ["cursed"] : []),
  ...(guide.blue_items.includes(item.id) ? ["blue chest"] : []),
  ...(guide.iris_items.includes(item.id) ? ["Iris treasure"] : []),
];

/** The one thing that an item is had for: a piece of equipment's ATP or DFP, or what anything else does. */
export function effectOf(item: Item): string {
  if (!item.flags.includes("equipment")) return item.effects[0] ?? "";
  return strengthOf(item) > 0 ? `${item.category === "weapon" ? "ATP" : "DFP"} +${strengthOf(item)}` : "";
}

/** The game's own description stands in for what no battle shows, such as a warp. */
export const spellEffect = (spell: Spell): string => spell.effect_in_words || (spell.description ?? "");

/** A weapon's ATP, or any other item's DFP. */
export const strengthOf = (item: Item): number => bonusOf(item, item.category === "weapon" ? "attack" : "defense") ?? 0;

/** The monsters that walk in a place, and those of its set battles. */
export function monstersIn(book: Book, { maps }: Location): Monster[] {
  const groups = maps.flatMap((map) => [...map.enemies, ...map.set_battles]);
  return book.monstersOf(groups.flatMap((group) => group.monsters).map(({ id }) => id));
}

/** Each once, though its script may be on several of the place's maps. */
export function shopsIn({ maps }: Location) {
  const shops = maps.flatMap((map) => map.shops);
  return distinct(shops, "shop");
}

export function battlesIn({ maps }: Location) {
  const battles = maps.flatMap((map) => map.set_battles);
  return distinct(battles, "formation");
}

export function placeSummary(book: Book, place: Location): string {
  const counts = {
    chest: place.maps.flatMap((map) => map.chests).length,
    shop: shopsIn(place).length,
    monster: monstersIn(book, place).length,
  };
  const present = Object.entries(counts).filter(([, count]) => count > 0);
  return present.map(([noun, count]) => counted(count, noun)).join(", ");
}
