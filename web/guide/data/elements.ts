// What a party can attack with in an element, an ailment or healing.

import type { Effect, Item, Spell } from "./lookup";
import type { Book } from "./book";
import { strengthOf } from "./summaries";

export interface Users {
  spells: Spell[];
  weapons: Item[];
  /** The equipment whose IP attack has it. */
  ipAttacks: Item[];
  items: Item[];
}

/** Whether an effect has an element, an ailment, healing, or all of a mixture such as `fire+earth`. */
export function isOf(effect: Effect | null | undefined, key: string): boolean {
  if (!effect) return false;
  if (key === "healing") return effect.healing.some(({ stat }) => stat === "hp");
  if (key === "neutral") return ["physical", "magic"].includes(effect.kind) && effect.elements.length === 0;
  const has = (part: string) => effect.elements.includes(part) || effect.inflicts.some(({ status }) => status === part);
  return key.split("+").every(has);
}

/** Each list has the strongest first. */
export function usersOf({ guide }: Book, key: string): Users {
  const items = guide.items.toSorted((a, b) => strengthOf(b) - strengthOf(a));
  const usedAs = (used: string) => items.filter((item) => item.uses.some((use) => use.used === used && isOf(use, key)));
  const spells = guide.spells.filter((spell) => isOf(spell.effect, key));
  return {
    spells: spells.sort((a, b) => (b.effect?.power ?? 0) - (a.effect?.power ?? 0)),
    weapons: usedAs("weapon"),
    ipAttacks: items.filter((item) => isOf(item.ip_attack?.effect, key)),
    items: usedAs("battle").filter((item) => item.flags.includes("battle_use")),
  };
}
