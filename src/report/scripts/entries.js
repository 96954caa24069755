// @ts-check
// The page of one monster, item or spell.

/** @type {(kind: "stats" | "facts", pairs: [string, Part | Part[]][]) => HTMLElement} */
function definitions(kind, pairs) {
  const given = pairs.filter(([, value]) => [value].flat().some(Boolean));
  const entries = given.map(([name, value]) => [element("dt", {}, name), element("dd", {}, value)]);
  return element("dl", { class: kind }, kind === "stats" ? entries.map((pair) => element("div", {}, pair)) : entries.flat());
}

/** @type {(floors: Chances, meaning: string, nowhere: string) => Part[]} */
function whereabouts(floors, meaning, nowhere) {
  const runs = runsOf(floors, true);
  const likeliest = Math.max(0, ...runs.map((run) => run.chance ?? 0));
  if (runs.length === 0) return [remark(nowhere)];
  if (likeliest === 0) return [element("p", {}, "Floors ", floorLinks(floors), ".")];
  /** @type {Column<(typeof runs)[number]>[]} */
  const columns = [
    { name: "Floors", cell: runLink },
    { name: "Chance", isNumber: true, cell: (run) => percent(run.chance) },
    { name: "", cell: (run) => element("div", { class: "bar", style: `width: ${(100 * (run.chance ?? 0)) / likeliest}%` }) },
  ];
  return [remark(meaning), element("div", { class: "floors" }, table("Chance on each floor", columns, runs))];
}

/** @type {(floors: Chances) => Part[]} */
const inChests = (floors) => [
  heading("In the cave's chests"),
  ...(knowsChests || floors.size > 0
    ? whereabouts(floors, "The chance for each chest.", "No chest in the cave holds it.")
    : [unknownOdds("what a chest holds")]),
];

/** @type {(kind: string, place: Place) => Part[]} */
const noSuch = (kind, place) => [title(`No ${kind} ${place.id}`), remark(`This image has no ${kind} with that number.`)];

/** @type {View} */
function monsterView(place) {
  const monster = monsters.get(place.id);
  if (!monster) return noSuch("monster", place);
  const stats = definitions("stats", [
    ["Level", grouped(monster.level)],
    ["HP", grouped(monster.hp)],
    ["MP", grouped(monster.mp)],
    ["ATP", grouped(monster.attack)],
    ["DFP", grouped(monster.defense)],
    ["AGL", grouped(monster.agility)],
    ["INT", grouped(monster.intelligence)],
    ["GUT", grouped(monster.guts)],
    ["MGR", grouped(monster.magic_resistance)],
    ["EXP", grouped(monster.experience)],
    ["Gold", grouped(monster.gold)],
  ]);
  const facts = definitions("facts", [
    ["Weak to", affinityTags(monster, "weaknesses")],
    ["Resists", affinityTags(monster, "resistances")],
    ["Immune to", affinityTags(monster, "immunities")],
    ["Absorbs", affinityTags(monster, "absorbs")],
    ["Varies against", affinityTags(monster, "varies")],
    ["Drops", monster.drop === null ? "nothing" : dropOf(monster)],
    ["Number", `${monster.id}`],
  ]);
  const meaning = `The chance that an enemy's battle has at least one, against a party of ${place.party}.`;
  return [
    title(monster.name),
    element("div", { class: "card entry" }, element("div", { class: "stage" }, picture(monster)), element("div", {}, stats, facts)),
    heading("In the cave"),
    ...(guide.floors[0].formations
      ? whereabouts(monsterFloors[place.party - 1](monster.id), meaning, `It is on none of floors ${guide.first_floor} to ${guide.last_floor}.`)
      : [unknownOdds("which enemies a floor has")]),
  ];
}

/** @type {View} */
function itemView(place) {
  const item = items.get(place.id);
  if (!item) return noSuch("item", place);
  const signed = (/** @type {number | null} */ bonus) => (bonus ? `${bonus > 0 ? "+" : ""}${bonus}` : "");
  const stats = definitions("stats", [
    ["Price", grouped(item.price)],
    ...BONUSES.map(([label, field]) => /** @type {[string, string]} */ ([label, signed(item[field])])),
  ]);
  const facts = definitions("facts", [
    ["Kind", [kindOf(item), " ", ...itemTags(item)]],
    ["Worn by", item.wearers.join(", ")],
    ["Number", `${item.id}`],
  ]);
  const droppers = droppersOf(item);
  /** @type {Column<Monster>[]} */
  const columns = [
    { name: "Monster", cell: portrait },
    { name: "Chance", isNumber: true, cell: (monster) => percent(monster.drop_chance) },
    { name: "Floors", cell: (monster) => floorLinks(monsterFloors[place.party - 1](monster.id)) },
  ];
  return [
    title(item.name),
    remark(item.description),
    element("div", { class: "card" }, stats, facts),
    droppers.length > 0 && heading("Dropped by"),
    droppers.length > 0 && element("div", { class: "floors" }, table("Dropped by", columns, droppers)),
    ...inChests(itemFloors(item.id)),
  ];
}

/** @type {View} */
function spellView(place) {
  const spell = spells.get(place.id);
  if (!spell) return noSuch("spell", place);
  const stats = definitions("stats", [
    ["MP", grouped(spell.mp)],
    ["Price", grouped(spell.price)],
  ]);
  const facts = definitions("facts", [
    ["Learnt by", spell.learners.join(", ")],
    ["Number", `${spell.id}`],
  ]);
  const card = element("div", { class: "card" }, stats, facts);
  return [title(spell.name), remark(spell.description), card, ...inChests(spellFloors(spell.id))];
}
