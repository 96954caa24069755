// The columns that several tables share.

import type { Item, Monster, MonsterStat, Ref } from "../data/lookup";
import type { Chances } from "../data/cave";
import { percent } from "../parts/format";
import { Aside } from "../parts/layout";
import { Link, Portrait, floorLinks } from "../parts/links";
import { type Column, numberColumn } from "../parts/Table";
import { ElementTags } from "./entry";

export const MONSTER_STATS = {
  Level: "level",
  HP: "hp",
  MP: "mp",
  ATP: "attack",
  DFP: "defense",
  AGL: "agility",
  INT: "intelligence",
  GUT: "guts",
  MGR: "magic_resistance",
  EXP: "experience",
  Gold: "gold",
} satisfies Record<string, MonsterStat>;

const LISTED_STATS = ["Level", "HP", "ATP", "DFP", "AGL", "EXP", "Gold"] as const;

export const dropOf = ({ drop }: Monster) =>
  drop && (
    <span class="run">
      <Link kind="item" to={drop.item} />{" "}
      <Aside>{percent(drop.chance).replace(".00%", "%") || "chance not known"}</Aside>
    </span>
  );

function weaknessesOf({ weaknesses, defences }: Monster) {
  if (weaknesses.length > 0) return <ElementTags keys={weaknesses} tone="good" />;
  return <Aside>{defences ? "none" : "not known"}</Aside>;
}

export const MONSTER_NAME: Column<Monster> = {
  name: "Name",
  cell: (monster) => <Portrait of={monster} />,
  key: (monster) => monster.name,
};

export const MONSTER_COLUMNS: Column<Monster>[] = [
  ...LISTED_STATS.map((label) => numberColumn(label, (monster: Monster) => monster[MONSTER_STATS[label]])),
  { name: "Weak to", cell: weaknessesOf, key: (monster) => monster.weaknesses.join() },
  { name: "Drop", cell: dropOf, key: (monster) => monster.drop?.item.name },
];

export const floorsColumn = <Row extends Ref>(floors: (id: number) => Chances): Column<Row> => ({
  name: "Floors",
  cell: (row) => floorLinks(floors(row.id)),
  key: (row) => floors(row.id).keys().next().value,
});

export const weaponElements = (item: Item): string[] =>
  item.uses.filter((use) => use.used === "weapon").flatMap((use) => use.elements);
