// What a floor's chests hold, as the page lists it.

import type { Ref } from "../../data/lookup";
import type { Book } from "../../data/book";
import type { Content } from "../../data/guide";
import { effectOf, strengthOf } from "../../data/summaries";
import type { Description } from "../../search/finder";
import { describeItem, describeSpell } from "../../search/traits";

export const FIRST_CHEST = "The first chest";
export const GROUPS = [
  FIRST_CHEST,
  "Weapons",
  "Armor and accessories",
  "Potions and other items",
  "Spells",
  "Blue chests",
] as const;

export interface Find extends Ref {
  kind: "item" | "spell";
  group: (typeof GROUPS)[number];
  chance: number;
  /** A piece of equipment's ATP or DFP, as a number and in words. */
  strength: number;
  note: string;
  isCursed: boolean;
  description: Description;
}

export const isSame = (one: Find, other: Find) => one.group === other.group && one.id === other.id;

/** The strongest equipment first, and otherwise the likeliest. */
export function findsOn(book: Book, floor: number): Find[] {
  const contents = book.cave.floor(floor)?.chests ?? [];
  return contents.flatMap((content) => findOf(book, content) ?? []).sort((a, b) => b.strength - a.strength);
}

/** The Iris treasures and Providence, as far as the floor can have them. */
export function firstFindsOn(book: Book, floor: number): Find[] {
  return book.guide.first_chests.flatMap(({ item, floors }) => {
    const chance = floors.find((it) => it.floor === floor)?.chance;
    const find = chance && findOf(book, ["item", item, chance]);
    return find ? { ...find, group: FIRST_CHEST } : [];
  });
}

function findOf(book: Book, [kind, id, chance]: Content): Find | undefined {
  const plain = { id, chance, strength: 0, note: "", isCursed: false };
  if (kind === "spell") {
    const spell = book.spells.get(id);
    return spell && { ...plain, kind, name: spell.name, group: "Spells", description: describeSpell(book, spell) };
  }
  const item = book.items.get(id);
  if (!item) return undefined;
  const find = { ...plain, kind: "item" as const, name: item.name, description: describeItem(book, item) };
  const equipment = { strength: strengthOf(item), note: effectOf(item), isCursed: item.flags.includes("cursed") };
  if (!item.flags.includes("equipment")) {
    return { ...find, group: kind === "blue" ? "Blue chests" : "Potions and other items" };
  }
  if (kind === "blue") return { ...find, ...equipment, group: "Blue chests" };
  return { ...find, ...equipment, group: item.category === "weapon" ? "Weapons" : "Armor and accessories" };
}
