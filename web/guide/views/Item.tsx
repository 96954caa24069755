import { useBook, usePlace } from "../context";
import type { Item, Monster } from "../data/lookup";
import type { FloorChance } from "../data/guide";
import { BONUS_LABELS, itemTags } from "../data/summaries";
import { capitalised, grouped, names, percent, signed } from "../parts/format";
import { Aside, Card, type Fact, Facts, Part, Remark, Tag, Title, commas, lines } from "../parts/layout";
import { FloorLink, Link, Portrait, floorLinks, links, nameOf } from "../parts/links";
import { type Column, Table, numberColumn } from "../parts/Table";
import {
  ChestLink,
  EffectLine,
  FactsOr,
  InChests,
  LeftOut,
  Multiworld,
  NotFound,
  OwnChanges,
  Sellers,
  defenceFacts,
  useAddressed,
  whereUsed,
} from "./entry";

const USES = { battle: "In battle", menu: "From the menu", weapon: "As a weapon" };
/** A full IP gauge. */
const MOST_IP = 255;

export function ItemPage() {
  const book = useBook();
  const item = useAddressed(book.items);
  if (!item) return <NotFound noun="item" />;
  const firstChest = book.cave.firstChestFloors(item.id);
  const changes = [...book.changesTo("item", item.id), ...book.changesTo("ip_attack", item.ip_attack?.id)];
  return (
    <>
      <Title>{nameOf(item)}</Title>
      <Remark>
        Item no. {item.id}. {item.description}
      </Remark>
      <LeftOut entries={[item]} />
      <Properties item={item} />
      <OwnChanges changes={changes} titled={(change) => change.about?.kind === "ip_attack"} />
      <InTheWorld item={item} />
      <Droppers item={item} />
      <Part title="In the Ancient Cave's chests">
        {[...book.guide.blue_items, ...book.guide.iris_items].includes(item.id) && <Multiworld />}
        {firstChest.length > 0 ? (
          <InFirstChest floors={firstChest} />
        ) : (
          <InChests floors={book.cave.itemFloors(item.id)} />
        )}
      </Part>
    </>
  );
}

function Properties({ item }: { item: Item }) {
  const book = useBook();
  const { ip_attack: attack, uses } = item;
  const stats: Fact[] = [
    ["Price", item.price > 0 && grouped(item.price)],
    ...item.bonuses.map(({ stat, amount }): Fact => [BONUS_LABELS[stat] ?? stat, signed(amount)]),
  ];
  const tags = [...itemTags(book, item), ...(item.flags.includes("unsellable") ? ["cannot be sold"] : [])];
  const facts: Fact[] = [
    ["Kind", [`${item.category} `, tags.map((tag) => <Tag tone={tag === "cursed" ? "bad" : ""}>{tag}</Tag>)]],
    ["Worn by", names(item.wearers)],
    ["Used", whereUsed(item.flags)],
    ...uses.map((use, index): Fact => {
      const words = item.effects[index];
      return [uses.length > 1 ? USES[use.used] : "Effect", words && <EffectLine effect={use} words={words} />];
    }),
    ...defenceFacts(item.defences, "wearer"),
    [
      "IP attack",
      attack &&
        lines([
          [
            <b>{attack.name}</b>,
            <Aside>
              {" "}
              uses {Math.round((100 * attack.cost) / MOST_IP)}% of the IP gauge ({attack.cost} of {MOST_IP})
            </Aside>,
          ],
          attack.description,
          <EffectLine effect={attack.effect} words={capitalised(item.ip_effect)} />,
        ]),
    ],
    ["Strengthens", commas(item.boosts.map(({ spell, factor }) => [<Link kind="spell" to={spell} />, ` ×${factor}`]))],
    ["Unlocks", links("map", item.unlocks)],
  ];
  return (
    <Card>
      <Facts large facts={stats} />
      <Facts facts={facts} />
    </Card>
  );
}

function InTheWorld({ item: { found } }: { item: Item }) {
  const [prizes, shops] = [true, false].map((isPrize) => found.shops.filter((shop) => shop.is_prize === isPrize));
  const facts: Fact[] = [
    ["New game", found.in_new_game > 0 && `the party starts with ${found.in_new_game}`],
    ["Comes with", names(found.worn_by)],
    ["Sold in", shops?.length ? <Sellers shops={shops} /> : null],
    ["Casino prize", prizes?.length ? <Sellers shops={prizes} /> : null],
    [
      "Chests",
      lines(
        found.chests.map((it) => [<Link kind="map" to={it.map} />, it.x !== null && ", ", <ChestLink chest={it} />]),
      ),
    ],
    [
      "Given in",
      lines(found.gifts.map((it) => [<Link kind="map" to={it.map} />, it.quantity > 1 && ` ×${it.quantity}`])),
    ],
  ];
  return (
    <Part title="In the world">
      <FactsOr facts={facts} otherwise="No shop, chest or gift outside the cave is known to have it." />{" "}
    </Part>
  );
}

function Droppers({ item }: { item: Item }) {
  const book = useBook();
  const { party } = usePlace();
  const monsters = book.monstersOf(item.found.drops.map((drop) => drop.monster.id));
  function metIn({ found }: Monster) {
    const maps = [...found.maps.map(({ map }) => map), ...found.set_battles.flatMap((battle) => battle.maps)];
    const outdoors = [found.overworld.length > 0 && "the overworld", found.sea.length > 0 && "the sea"];
    return commas([...book.placesOf(maps).map((place) => <Link kind="map" to={place} />), ...outdoors.filter(Boolean)]);
  }
  const columns: Column<Monster>[] = [
    { name: "Monster", cell: (monster) => <Portrait of={monster} /> },
    numberColumn("Chance", (monster) => monster.drop?.chance, percent),
    { name: "Met in", cell: metIn },
    { name: "Cave floors", cell: (monster) => floorLinks(book.cave.monsterFloors(monster.id, party)) },
  ];
  return monsters.length === 0 ? null : (
    <Part title="Dropped by">
      <Table label="Dropped by" columns={columns} rows={monsters} />
    </Part>
  );
}

function InFirstChest({ floors }: { floors: FloorChance[] }) {
  const columns: Column<FloorChance>[] = [
    { name: "Floor", cell: ({ floor }) => <FloorLink first={floor} /> },
    numberColumn("Chance", (row) => row.chance, percent),
    numberColumn("By then", (row) => row.cumulative, percent),
  ];
  // Where the chance stays the same, every tenth floor is enough to show how it adds up.
  const isTold = ({ floor, chance }: FloorChance, index: number) =>
    floor % 10 === 0 || index === floors.length - 1 || chance !== floors[index - 1]?.chance;
  return (
    <>
      <Remark>
        Only a floor's first chest can hold it, on floors {floorLinks(floors.map((it) => it.floor))}. A floor that is
        not listed has the chance of the one before. “By then” is the chance of having found it on that floor or an
        earlier one, if every floor has a chest.
      </Remark>
      <Table label="Chance on each floor" columns={columns} rows={floors.filter(isTold)} />
    </>
  );
}
