// @ts-check
// The data that guide.rs and floors.rs write, and look-ups in it.

/**
 * @typedef {{id: number, name: string}} Named
 * @typedef {"weaknesses" | "resistances" | "immunities" | "absorbs" | "varies"} Affinity
 * @typedef {Record<Affinity, string[]> & {factors: Record<string, number | undefined>}} Affinities
 * @typedef {Named & {picture: string, level: number, hp: number, mp: number, attack: number, defense: number,
 *   agility: number, intelligence: number, guts: number, magic_resistance: number, experience: number, gold: number,
 *   drop: number | null, drop_chance: number, affinities: Affinities | null}} Monster
 * @typedef {"attack" | "defense" | "strength" | "agility" | "intelligence" | "guts" | "magic_resistance"} Bonus
 * @typedef {Named & Record<Bonus, number | null> &
 *   {description: string, price: number, flags: string[], slot: string[], wearers: string[]}} Item
 * @typedef {Named & {description: string, price: number, mp: number, learners: string[]}} Spell
 * @typedef {{id: number, chance: number, monsters: number[]}} Formation
 * @typedef {[kind: "item" | "spell" | "blue", id: number, chance: number]} Content
 * @typedef {{formations: Formation[] | null, monsters: [id: number, chance: number][][] | null,
 *   chests: Content[] | null, iris: number | null, providence: number | null}} Floor
 * @typedef {{first_floor: number, last_floor: number, floors: Floor[], monsters: Monster[], items: Item[],
 *   spells: Spell[], blue_items: number[], iris_items: number[], providence_item: number,
 *   pictures: Record<string, string | undefined>}} Guide
 * @typedef {Map<number, number | null>} Chances By id or by floor; null where only the chance is not known.
 */

/** @type {Guide} */
const guide = JSON.parse(document.getElementById("guide")?.textContent ?? "");

/** @type {<T extends Named>(rows: T[]) => Map<number, T>} */
const byId = (rows) => new Map(rows.map((row) => [row.id, row]));
const monsters = byId(guide.monsters);
const items = byId(guide.items);
const spells = byId(guide.spells);
const knowsChests = guide.floors[0].chests !== null;

/** @type {(floor: Floor | undefined, party: number) => Chances} */
function monstersOn(floor, party) {
  if (floor?.monsters) return new Map(floor.monsters[party - 1]);
  return new Map(floor?.formations?.flatMap((formation) => formation.monsters).map((id) => [id, null]));
}

/** @type {(floor: Floor | undefined) => Chances} */
const spellsOn = (floor) => new Map(floor?.chests?.flatMap(([kind, id, chance]) => (kind === "spell" ? [[id, chance]] : [])));

/**
 * An item may be in red chests and in blue ones. The special ones get no chance here, since theirs is per floor.
 * @type {(floor: Floor | undefined) => Chances}
 */
function itemsOn(floor) {
  /** @type {Chances} */
  const chances = new Map();
  for (const [kind, id, chance] of floor?.chests ?? []) {
    if (kind !== "spell") chances.set(id, (chances.get(id) ?? 0) + chance);
  }
  const special = [...(floor?.iris ? guide.iris_items : []), ...(floor?.providence ? [guide.providence_item] : [])];
  for (const id of special) chances.set(id, chances.get(id) ?? null);
  return chances;
}

/**
 * Turns what is on each floor into the floors of each id.
 * @type {(found: (floor: Floor) => Chances) => (id: number) => Chances}
 */
function floorsOf(found) {
  /** @type {Map<number, Chances>} */
  const index = new Map();
  guide.floors.forEach((floor, above) => {
    for (const [id, chance] of found(floor)) index.set(id, (index.get(id) ?? new Map()).set(guide.first_floor + above, chance));
  });
  return (id) => index.get(id) ?? new Map();
}

const monsterFloors = [1, 2, 3, 4].map((party) => floorsOf((floor) => monstersOn(floor, party)));
const itemFloors = floorsOf(itemsOn);
const spellFloors = floorsOf(spellsOn);

/** @type {(item: Item) => Monster[]} */
const droppersOf = (item) => guide.monsters.filter((monster) => monster.drop === item.id && monster.drop_chance > 0);

/** @type {(item: Item) => string} */
function kindOf({ flags, slot }) {
  if (flags.includes("equipment") && slot.length > 0) return slot[0];
  if (flags.includes("menu_use") || flags.includes("battle_use")) return "usable";
  return flags.includes("fruit") ? "fruit" : "other";
}

/**
 * Joins neighbouring floors into runs, parted where the chance changes if `byChance`.
 * @type {(floors: Chances, byChance: boolean) => {first: number, last: number, chance: number | null}[]}
 */
function runsOf(floors, byChance) {
  const runs = [];
  for (const [floor, chance] of floors) {
    const run = runs.at(-1);
    const isAlike = !byChance || Math.abs((run?.chance ?? 0) - (chance ?? 0)) < 1e-12;
    if (run?.last === floor - 1 && isAlike) run.last = floor;
    else runs.push({ first: floor, last: floor, chance });
  }
  return runs;
}
