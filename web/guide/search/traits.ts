// What each kind of entry can be found by, besides its name.

import type { Effect, Item, Monster, Ref, Spell } from "../data/lookup";
import type { Book } from "../data/book";
import type { Kind, Location } from "../data/guide";
import { itemTags, monstersIn } from "../data/summaries";
import type { Description, Trait } from "./finder";

const each = (label: string, values: (Ref | string | null | undefined)[]): Trait[] =>
  values.flatMap((value) => (value ? [[label, typeof value === "string" ? value : value.name] as Trait] : []));

const elementsOf = (book: Book, effects: (Effect | null | undefined)[]) =>
  effects.flatMap((effect) => effect?.elements ?? []).map((key) => book.elementName(key));

const renamed = (book: Book, kind: Kind, id: number) => each("was called", [book.earlierName(kind, id)]);

export function describeMonster(book: Book, { id, name, weaknesses, drop, moves }: Monster): Description {
  const traits = [
    ...renamed(book, "monster", id),
    ...each(
      "weak to",
      weaknesses.map((key) => book.elementName(key)),
    ),
    ...each("drops", [drop?.item]),
    ...each(
      "uses",
      moves.map((move) => move.name),
    ),
  ];
  return { id, name, traits };
}

export function describeItem(book: Book, item: Item): Description {
  const traits = [
    ...renamed(book, "item", item.id),
    ...each("kind:", [item.category, ...itemTags(book, item)]),
    ...each("element:", elementsOf(book, item.uses)),
    ...each("IP attack:", [item.ip_attack]),
    ...each("worn by", item.wearers),
    ...each(
      "dropped by",
      item.found.drops.map((drop) => drop.monster),
    ),
    ...each("effect:", item.effects),
    ...item.defences.flatMap(({ label, elements }) =>
      each(
        label.toLowerCase(),
        elements.map((key) => book.elementName(key)),
      ),
    ),
  ];
  return { id: item.id, name: item.name, traits };
}

export function describeSpell(book: Book, spell: Spell): Description {
  const traits = [
    ...renamed(book, "spell", spell.id),
    ...each("element:", elementsOf(book, [spell.effect])),
    ...each("learnt by", spell.learners),
    ...each("effect:", [spell.effect_in_words, spell.description]),
  ];
  return { id: spell.id, name: spell.name, traits };
}

export function describePlace(book: Book, place: Location): Description {
  const { name, maps } = place;
  const traits = [
    ...maps.flatMap((map) => renamed(book, "map", map.id)),
    ...each(
      "includes",
      maps.map((map) => map.part),
    ),
    ...each(
      "has a chest with",
      maps.flatMap((map) => map.chests).map((chest) => chest.item),
    ),
    ...each(
      "gives",
      maps.flatMap((map) => map.gifts).map((gift) => gift.item),
    ),
    ...each(
      "sells",
      maps.flatMap((map) => map.shops).flatMap((shop) => shop.wares),
    ),
    ...each("home of", monstersIn(book, place)),
  ];
  return { name, traits };
}
