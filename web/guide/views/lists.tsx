// The bestiary, and the lists of items, spells and places.

import { useBook, usePlace } from "../context";
import { distinct } from "../data/book";
import type { Item, Monster, Ref, Spell } from "../data/lookup";
import type { Location } from "../data/guide";
import { BONUS_LABELS, battlesIn, bonusOf, itemTags, monstersIn, shopsIn, spellEffect } from "../data/summaries";
import { OptionCheckbox, OptionSelect } from "../parts/controls";
import { counted, names, signed, span } from "../parts/format";
import { Notice, Tag } from "../parts/layout";
import { addressFor, links } from "../parts/links";
import { type Column, numberColumn } from "../parts/Table";
import { lettersOf } from "../search/finder";
import { describeItem, describeMonster, describePlace, describeSpell } from "../search/traits";
import { MONSTER_COLUMNS, floorsColumn, weaponElements } from "./columns";
import { ElementTags, UnknownOdds } from "./entry";
import { SearchableList } from "./SearchableList";

type Choice = [value: string, text: string];

const IN_THE_CAVE = <OptionCheckbox option="cave" label="In the cave" />;

function CharacterSelect({ characters }: { characters: Ref[] }) {
  const distinct = [...new Map(characters.map(({ id, name }) => [id, name]))].sort(([a], [b]) => a - b);
  const choices = distinct.map(([id, name]): Choice => [`${id}`, `For ${name}`]);
  return <OptionSelect option="for" choices={[["", "For anyone"], ...choices]} />;
}

const includes = (characters: Ref[], chosen: string | undefined) =>
  !chosen || characters.some(({ id }) => `${id}` === chosen);

export function Bestiary() {
  const { guide, cave } = useBook();
  const { party, place } = usePlace();
  const { weak, search = "" } = place.options;
  const floors = (id: number) => cave.monsterFloors(id, party);
  const weakTo = (key: string) => guide.monsters.filter((monster) => monster.weaknesses.includes(key));
  const choices = guide.elements
    .filter(({ key }) => weakTo(key).length > 0)
    .map(({ key, name }): Choice => [key, `Weak to ${name}`]);
  const element = guide.elements.find(({ name }) => lettersOf(name) === lettersOf(search));
  return (
    <SearchableList<Monster>
      title="Bestiary"
      kind="monster"
      hint="Name, weakness, drop or attack"
      rows={guide.monsters}
      describe={describeMonster}
      columns={[...MONSTER_COLUMNS, floorsColumn(floors)]}
      controls={[<OptionSelect option="weak" choices={[["", "Any weakness"], ...choices]} />, IN_THE_CAVE]}
      isWanted={({ id, weaknesses }) =>
        (!weak || weaknesses.includes(weak)) && (!place.options.cave || floors(id).size > 0)
      }
    >
      {!cave.knowsMonsters && <UnknownOdds of="which enemies a floor has" />}
      {element && (
        <Notice>
          {counted(weakTo(element.key).length, "monster is", "monsters are")} weak to {element.name}. Names, drops and
          attacks match too. <a href={addressFor("element", element.key)}>See who is weak to it and who resists it.</a>
        </Notice>
      )}
    </SearchableList>
  );
}

export function ItemList() {
  const book = useBook();
  const { guide, cave } = book;
  const { party, place } = usePlace();
  const { options } = place;
  const kinds = [...new Set(guide.items.map((item) => item.category))].map((kind): Choice => [kind, `Kind: ${kind}`]);
  const droppers = (item: Item) => item.found.drops.map((drop) => drop.monster);
  const isInCave = (item: Item) =>
    cave.itemFloors(item.id).size > 0 ||
    guide.blue_items.includes(item.id) ||
    droppers(item).some(({ id }) => cave.monsterFloors(id, party).size > 0);
  const kind = (item: Item) => [
    `${item.category} `,
    itemTags(book, item).map((tag) => <Tag tone={tag === "cursed" ? "bad" : ""}>{tag}</Tag>),
    <ElementTags keys={weaponElements(item)} />,
  ];
  const effect = (item: Item) => item.ip_attack?.name ?? (item.flags.includes("equipment") ? "" : item.effects[0]);
  const columns: Column<Item>[] = [
    { name: "Kind", cell: kind, key: (item) => item.category },
    numberColumn("Price", (item) => item.price || null),
    ...Object.entries(BONUS_LABELS).map(([stat, label]) =>
      numberColumn(label, (item: Item) => bonusOf(item, stat), signed),
    ),
    { name: "Effect or IP", cell: (item) => effect(item) || null, key: effect },
    { name: "Dropped by", cell: (item) => links("monster", droppers(item)), key: (item) => droppers(item)[0]?.name },
    floorsColumn((id) => cave.itemFloors(id)),
  ];
  return (
    <SearchableList<Item>
      title="Items"
      kind="item"
      hint="Name, kind, effect, IP attack or monster"
      rows={book.realItems}
      describe={describeItem}
      columns={columns}
      controls={[
        <OptionSelect option="kind" choices={[["", "Any kind"], ...kinds]} />,
        <CharacterSelect characters={guide.items.flatMap((item) => item.wearers)} />,
        IN_THE_CAVE,
      ]}
      isWanted={(item) =>
        (!options.kind || item.category === options.kind) &&
        includes(item.wearers, options.for) &&
        (!options.cave || isInCave(item))
      }
    >
      {!cave.knowsChests && <UnknownOdds of="what a chest holds" />}
    </SearchableList>
  );
}

export function SpellList() {
  const { guide, cave } = useBook();
  const { options } = usePlace().place;
  const floors = (id: number) => cave.chestFloors("spell", id);
  const elements = (spell: Spell) => spell.effect?.elements ?? [];
  const columns: Column<Spell>[] = [
    numberColumn("MP", (spell) => spell.mp),
    numberColumn("Price", (spell) => spell.price),
    numberColumn("Power", (spell) => spell.effect?.power),
    {
      name: "Element",
      cell: (spell) => <ElementTags keys={elements(spell)} />,
      key: (spell) => elements(spell).join(),
    },
    { name: "Effect", cell: spellEffect },
    { name: "Learnt by", cell: (spell) => names(spell.learners) || null },
    floorsColumn(floors),
  ];
  return (
    <SearchableList<Spell>
      title="Spells"
      kind="spell"
      hint="Name, element, effect or learner"
      rows={guide.spells}
      describe={describeSpell}
      columns={columns}
      controls={[<CharacterSelect characters={guide.spells.flatMap((spell) => spell.learners)} />, IN_THE_CAVE]}
      isWanted={(spell) => includes(spell.learners, options.for) && (!options.cave || floors(spell.id).size > 0)}
    >
      {!cave.knowsChests && <UnknownOdds of="what a chest holds" />}
    </SearchableList>
  );
}

export function PlaceList() {
  const book = useBook();
  const levels = (place: Location) => monstersIn(book, place).map((monster) => monster.level);
  const levelSpan = (all: number[]) => all.length > 0 && span(Math.min(...all), Math.max(...all));
  const bosses = (place: Location) => {
    const leaders = battlesIn(place).flatMap((battle) => battle.monsters.slice(0, 1));
    return distinct(leaders, "name");
  };
  const columns: Column<Location>[] = [
    numberColumn("Chests", (place) => place.maps.flatMap((map) => map.chests).length || null),
    numberColumn("Gifts", (place) => place.maps.flatMap((map) => map.gifts).length || null),
    numberColumn("Shops", (place) => shopsIn(place).length || null),
    {
      name: "Monsters' levels",
      isNumber: true,
      cell: (place) => levelSpan(levels(place)),
      key: (place) => levels(place).toSorted((a, b) => a - b)[0],
    },
    { name: "Set battles", cell: (place) => links("monster", bosses(place)) },
  ];
  return (
    <SearchableList<Location>
      title="Places"
      kind="map"
      hint="Name, or an item or monster there"
      rows={book.guide.places}
      describe={describePlace}
      columns={columns}
    >
      {book.guide.places.length === 0 && (
        <Notice>This image's maps cannot be read. The foot of the page says why.</Notice>
      )}
    </SearchableList>
  );
}
