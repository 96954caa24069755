// @ts-check
// One floor: its formations, its monsters and its chests.

/** @type {(formation: Formation) => HTMLElement} */
function formationCard({ id, chance, monsters: members }) {
  const figures = [...new Set(members)].flatMap((member) => monsters.get(member) ?? []);
  const odds = [element("b", {}, percent(chance)), aside(`${+(chance * 256).toFixed(2)}/256`), aside(`formation ${id}`)];
  const links = figures.map((monster) => element("a", { href: `#monster/${monster.id}` }, picture(monster), monster.name));
  return element("li", { class: "card" }, element("p", {}, odds), element("div", { class: "stage" }, links));
}

/** @type {(floor: Floor, above: Floor | undefined, place: Place) => Part[]} */
function enemies(floor, above, place) {
  if (!floor.formations) return [unknownOdds("which enemies a floor has")];
  const [chances, earlier] = [monstersOn(floor, place.party), monstersOn(above, place.party)];
  /** @type {Column<Monster>[]} */
  const columns = [
    {
      name: "Name",
      cell: (monster) => [portrait(monster), above && !earlier.has(monster.id) && tag("new", "new")],
      key: (monster) => monster.name,
    },
    { name: "Chance", isNumber: true, cell: ({ id }) => percent(chances.get(id)), key: ({ id }) => chances.get(id) },
    ...MONSTER_COLUMNS,
  ];
  return [
    remark("Each enemy on the map is one of these six formations. Its battle is drawn from the monsters shown."),
    element("ul", { class: "formations" }, floor.formations.map(formationCard)),
    heading("Monsters"),
    floor.monsters
      ? remark(`The chance that an enemy's battle has at least one of each, against a party of ${place.party}.`)
      : unknownOdds("which of a formation's monsters fight"),
    table("Monsters on this floor", columns, [...chances.keys()].flatMap((id) => monsters.get(id) ?? []), place.sort),
  ];
}

const CHEST_GROUPS = ["Weapons", "Armor and accessories", "Potions and other items", "Spells", "Blue chests"];

/** @type {(content: Content) => string} */
function chestGroup([kind, id]) {
  const [weapons, armor, others, spellGroup, blue] = CHEST_GROUPS;
  if (kind !== "item") return kind === "spell" ? spellGroup : blue;
  const item = items.get(id);
  if (!item?.flags.includes("equipment")) return others;
  return kindOf(item) === "weapon" ? weapons : armor;
}

/**
 * What a piece of equipment is chosen for: a weapon's ATP, or any other's DFP.
 * @type {(content: Content) => number}
 */
function powerOf([kind, id]) {
  const item = kind === "item" ? items.get(id) : undefined;
  if (!item?.flags.includes("equipment")) return 0;
  return (kindOf(item) === "weapon" ? item.attack : item.defense) ?? 0;
}

/** The groups that the reader has folded, which stay so on the next floor. @type {Set<string>} */
const folded = new Set();

/** @type {(name: string, note: string, lines: Part[][]) => HTMLElement} */
function chestCard(name, note, lines) {
  const summary = element("summary", {}, element("h3", {}, name), aside(note));
  const list = element("ul", { class: "contents" }, lines.map((line) => element("li", {}, line)));
  const card = element("details", { class: "card", ...(!folded.has(name) && { open: "" }) }, summary, list);
  card.ontoggle = () => (card.hasAttribute("open") ? folded.delete(name) : folded.add(name));
  return card;
}

/** @type {(floor: Floor) => Part} */
function firstChest({ iris, providence }) {
  if (iris === null) return unknownOdds("whether a floor has an Iris treasure or Providence");
  return chestCard("The first chest", "if the floor has any", [
    [element("a", { href: "#items?search=Iris+treasure" }, "An Iris treasure"), aside(percent(iris))],
    [link("item", items.get(guide.providence_item)), aside(percent(providence))],
  ]);
}

/** @type {(floor: Floor, above: Floor | undefined) => Part[]} */
function chests(floor, above) {
  const contents = floor.chests;
  if (!contents) {
    const blue = [...new Set(guide.blue_items)].map((id) => [link("item", items.get(id))]);
    return [unknownOdds("what a chest holds"), firstChest(floor), chestCard("Blue chests", "as the image lists them", blue)];
  }
  const earlier = new Set(above?.chests?.map(([kind, id]) => `${kind} ${id}`));
  /** @type {(content: Content) => Part[]} */
  const line = ([kind, id, chance]) => [
    kind === "spell" ? link("spell", spells.get(id)) : link("item", items.get(id)),
    powerOf([kind, id, chance]) > 0 && element("small", {}, `+${powerOf([kind, id, chance])}`),
    kind !== "spell" && items.get(id)?.flags.includes("cursed") && tag("cursed", "resists"),
    above && !earlier.has(`${kind} ${id}`) && tag("new", "new"),
    aside(percent(chance)),
  ];
  const cards = CHEST_GROUPS.map((name) => {
    const members = contents.filter((content) => chestGroup(content) === name).sort((a, b) => powerOf(b) - powerOf(a));
    const share = members.reduce((sum, [, , chance]) => sum + chance, 0);
    return members.length > 0 && chestCard(name, `${percent(share)} of chests`, members.map(line));
  });
  const meaning = "The chance for each chest but an Iris treasure or Providence. Equipment is strongest first, by ATP or DFP.";
  return [remark(meaning), firstChest(floor), ...cards];
}

/** @type {View} */
function floorView(place) {
  const index = place.floor - guide.first_floor;
  const [floor, above] = [guide.floors[index], guide.floors[index - 1]];
  return [title(`Floor ${place.floor}`), ...enemies(floor, above, place), heading("Chests"), ...chests(floor, above)];
}
