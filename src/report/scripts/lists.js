// @ts-check
// The bestiary and the lists of items and spells.

/** @type {[label: string, field: Bonus][]} */
const BONUSES = [
  ["ATP", "attack"],
  ["DFP", "defense"],
  ["STR", "strength"],
  ["AGL", "agility"],
  ["INT", "intelligence"],
  ["GUT", "guts"],
  ["MGR", "magic_resistance"],
];

/** @type {Column<Monster>[]} */
const MONSTER_COLUMNS = [
  numberColumn("Level", (monster) => monster.level),
  numberColumn("HP", (monster) => monster.hp),
  numberColumn("ATP", (monster) => monster.attack),
  numberColumn("DFP", (monster) => monster.defense),
  numberColumn("AGL", (monster) => monster.agility),
  numberColumn("EXP", (monster) => monster.experience),
  numberColumn("Gold", (monster) => monster.gold),
  {
    name: "Weak to",
    cell: (monster) => affinityTags(monster, "weaknesses"),
    key: (monster) => monster.affinities?.weaknesses.join(),
  },
  { name: "Drop", cell: dropOf, key: (monster) => items.get(monster.drop ?? -1)?.name },
];

/** @type {<Row extends Named>(floors: (id: number) => Chances) => Column<Row>} */
const floorsColumn = (floors) => ({
  name: "Floors",
  cell: (row) => floorLinks(floors(row.id)),
  key: (row) => floors(row.id).keys().next().value,
});

/**
 * @template Row
 * @typedef {object} List
 * @property {string} name
 * @property {Row[]} rows
 * @property {Column<Row>[]} columns
 * @property {(row: Row) => (string | undefined)[]} words What a search looks in, besides the name and the id.
 * @property {(row: Row) => boolean} isInCave
 */

/** @type {<Row extends Named>(list: List<Row>, place: Place) => Part[]} */
function listView({ name, rows, columns, words, isInCave }, place) {
  const plain = (/** @type {string} */ text) => text.toLowerCase().replaceAll("_", "-");
  const wanted = plain(place.search).split(/\s+/);
  const found = rows.filter((row) => {
    const text = plain([row.name, ...words(row)].join(" "));
    return wanted.every((word) => text.includes(word) || word === `${row.id}`) && (!place.inCave || isInCave(row));
  });
  const count = element("p", { class: "aside", id: "count" }, `${found.length} of ${rows.length} shown.`);
  return [title(name), count, found.length > 0 && table(name, columns, found, place.sort)];
}

/** @type {View} */
function bestiary(place) {
  const floors = monsterFloors[place.party - 1];
  /** @type {List<Monster>} */
  const list = {
    name: "Bestiary",
    rows: guide.monsters,
    columns: [{ name: "Name", cell: portrait, key: (monster) => monster.name }, ...MONSTER_COLUMNS, floorsColumn(floors)],
    words: (monster) => [...(monster.affinities?.weaknesses ?? []), items.get(monster.drop ?? -1)?.name],
    isInCave: (monster) => floors(monster.id).size > 0,
  };
  return [...listView(list, place), !guide.floors[0].formations && unknownOdds("which enemies a floor has")];
}

/** @type {(item: Item) => Part[]} */
const itemTags = (item) => [
  item.flags.includes("cursed") && tag("cursed", "resists"),
  guide.blue_items.includes(item.id) && tag("blue chest"),
  guide.iris_items.includes(item.id) && tag("Iris treasure"),
];

/** @type {View} */
function itemList(place) {
  /** @type {List<Item>} */
  const list = {
    name: "Items",
    rows: guide.items,
    columns: [
      { name: "Name", cell: (item) => link("item", item), key: (item) => item.name },
      { name: "Kind", cell: (item) => [kindOf(item), " ", ...itemTags(item)], key: kindOf },
      numberColumn("Price", (item) => item.price),
      ...BONUSES.map(([label, field]) => numberColumn(label, (/** @type {Item} */ item) => item[field] || null)),
      {
        name: "Dropped by",
        cell: (item) => commaSeparated(droppersOf(item).map((monster) => link("monster", monster))),
        key: (item) => droppersOf(item)[0]?.name,
      },
      floorsColumn(itemFloors),
    ],
    words: (item) => [
      kindOf(item),
      ...itemTags(item).map((part) => (part instanceof Node ? (part.textContent ?? "") : "")),
      ...item.wearers,
      ...droppersOf(item).map((monster) => monster.name),
    ],
    isInCave: (item) =>
      itemFloors(item.id).size > 0 ||
      guide.blue_items.includes(item.id) ||
      droppersOf(item).some((monster) => monsterFloors[place.party - 1](monster.id).size > 0),
  };
  const [name, ...rest] = listView(list, place);
  return [name, !knowsChests && unknownOdds("what a chest holds"), ...rest];
}

/** @type {View} */
function spellList(place) {
  /** @type {List<Spell>} */
  const list = {
    name: "Spells",
    rows: guide.spells,
    columns: [
      { name: "Name", cell: (spell) => link("spell", spell), key: (spell) => spell.name },
      numberColumn("MP", (spell) => spell.mp),
      numberColumn("Price", (spell) => spell.price),
      { name: "Effect", cell: (spell) => spell.description },
      { name: "Learnt by", cell: (spell) => spell.learners.join(", ") },
      floorsColumn(spellFloors),
    ],
    words: (spell) => [spell.description, ...spell.learners],
    isInCave: (spell) => spellFloors(spell.id).size > 0,
  };
  const [name, ...rest] = listView(list, place);
  return [name, !knowsChests && unknownOdds("what a chest holds"), ...rest];
}
