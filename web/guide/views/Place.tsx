// A town, a dungeon or the like, with all its maps.

import { useEffect } from "preact/hooks";

import { useBook, usePlace, useSurroundings } from "../context";
import { distinct } from "../data/book";
import type { Chest, Monster, Ref, Ware } from "../data/lookup";
import type { Location } from "../data/guide";
import { battlesIn, effectOf, monstersIn, shopsIn, spellEffect } from "../data/summaries";
import { capitalised, counted, grouped } from "../parts/format";
import { Aside, type Fact, Fold, Jumps, Part, Remark, Title, Toolbar, lines } from "../parts/layout";
import { FloorLink, Link, links } from "../parts/links";
import { type Column, Table } from "../parts/Table";
import { MONSTER_COLUMNS, MONSTER_NAME } from "./columns";
import { ChestLink, FactsOr, LeftOut, LineUp, NotFound, OwnChanges, useAddressed } from "./entry";

export function PlacePage() {
  const book = useBook();
  const { MapPicture } = useSurroundings().tools;
  const place = useAddressed(book.places);
  if (!place) return <NotFound noun="place" />;
  const { maps } = place;
  const parts = [
    {
      title: "Treasure",
      View: Treasure,
      has: maps.some((it) => it.chests.length + it.gifts.length + it.lessons.length > 0),
    },
    { title: "Shops", View: Shops, has: shopsIn(place).length > 0 },
    { title: "Monsters", View: Monsters, has: maps.some((it) => it.enemies.length + it.set_battles.length > 0) },
    { title: "Outside", View: Outside, has: maps.some((it) => it.overworld_monsters.length > 0) },
    { title: "Maps", View: Maps, has: Boolean(MapPicture) },
  ].filter((part) => part.has);
  const changes = maps.flatMap((map) => book.changesTo("map", map.id)).filter((change) => change.topic !== "Dialogue");
  return (
    <>
      {parts.length > 1 && (
        <Toolbar>
          <Jumps titles={parts.map((part) => part.title)} />
        </Toolbar>
      )}
      <Title>{place.name}</Title>
      <LeftOut entries={maps} />
      <Overview place={place} />
      {changes.length > 0 && <OwnChanges changes={changes} titled={() => maps.length > 1} />}
      {parts.map(({ title, View }) => (
        <Part key={title} title={title}>
          <View place={place} />
        </Part>
      ))}
    </>
  );
}

interface Props {
  place: Location;
}

function Overview({ place }: Props) {
  const book = useBook();
  const { maps } = place;
  const others = (rows: Ref[]) =>
    links(
      "map",
      book.placesOf(rows).filter((other) => other !== place),
    );
  const prices = [...new Set(maps.flatMap((map) => map.inns).map((inn) => inn.price))];
  const keys = maps.flatMap((map) => map.keys);
  const isFinalFloor = maps.some((map) => map.id === book.guide.final_floor.map);
  const facts: Fact[] = [
    ["Cave floor", isFinalFloor && <FloorLink first={book.cave.last} />],
    ["Entered from", others(maps.flatMap((map) => map.entrances).map((entrance) => entrance.map))],
    ["Leads to", others(maps.flatMap((map) => map.exits))],
    ["Doors need", links("item", distinct(keys, "id"))],
    ["Inn", prices.length > 0 && `${prices.join(" or ")} gold a night`],
    ["Map numbers", maps.map((map) => map.id).join(", ")],
  ];
  return <FactsOr facts={facts} />;
}

function Treasure({ place }: Props) {
  const { items } = useBook();
  const { id: named, options } = usePlace().place;
  const { MapPicture } = useSurroundings().tools;
  useEffect(() => {
    if (!MapPicture) document.querySelector("main mark")?.scrollIntoView({ block: "center" });
  }, [named, options.at]);
  function how(chest: Chest) {
    const words = ["chest ", <ChestLink chest={chest} />];
    return `${chest.map.id}` === named && options.at === `${chest.x},${chest.y}` ? <mark>{words}</mark> : words;
  }
  function item(row: Ref, quantity = 1) {
    const facts = items.get(row.id);
    return [
      <Link kind="item" to={row} />,
      quantity > 1 && ` ×${quantity}`,
      " ",
      <Aside>{facts && effectOf(facts)}</Aside>,
    ];
  }
  const rows = place.maps.flatMap(({ part, chests, gifts, lessons }) => [
    ...chests.map((it) => ({
      part,
      what: item(it.item),
      how: how(it),
    })),
    ...gifts.map((it) => ({ part, what: item(it.item, it.quantity), how: "gift" })),
    ...lessons.map((it) => ({
      part,
      what: [<Link kind="spell" to={it.spell} />],
      how: `taught to ${it.character.name}`,
    })),
  ]);
  type Row = (typeof rows)[number];
  const columns: Column<Row>[] = [
    { name: "What", cell: (row) => row.what },
    ...(place.maps.length > 1 ? [{ name: "On", cell: (row: Row) => <span class="run">{row.part}</span> }] : []),
    { name: "How", cell: (row) => row.how },
  ];
  return (
    <>
      <Remark>
        A chest's position counts tiles from the map's left and top. A gift is anything that an event gives.
      </Remark>
      <Table label="Treasure" columns={columns} rows={rows} />
    </>
  );
}

function Shops({ place }: Props) {
  const { items, spells } = useBook();
  function effect({ list, id }: Ware) {
    const [item, spell] = [items.get(id), spells.get(id)];
    return list === "spells" ? spell && spellEffect(spell) : item && effectOf(item);
  }
  const columns: Column<Ware>[] = [
    { name: "Name", cell: (ware) => <Link kind={ware.list === "spells" ? "spell" : "item"} to={ware} /> },
    { name: "Price", isNumber: true, cell: ({ price }) => (price === null ? "in coins" : grouped(price)) },
    { name: "Effect", cell: effect },
  ];
  return (
    <>
      {shopsIn(place).map(({ shop, wares }) => {
        const title = `Shop for ${[...new Set(wares.map((ware) => ware.list.replace("coin_items", "coins")))].join(", ") || "nothing"}`;
        return (
          <Fold key={shop} name={`shop ${shop}`} title={title} note={counted(wares.length, "ware")} startsOpen>
            <Table label={title} columns={columns} rows={wares} />
          </Fold>
        );
      })}
    </>
  );
}

function Monsters({ place }: Props) {
  const book = useBook();
  const partOf = (maps: Ref[]) => place.maps.filter((it) => maps.some(({ id }) => id === it.id)).map((it) => it.part);
  const walksOn = ({ found }: Monster) =>
    partOf([...found.maps.map(({ map }) => map), ...found.set_battles.flatMap((it) => it.maps)]);
  const battles = battlesIn(place).map((battle) => [
    <LineUp battle={battle} />,
    place.maps.length > 1 && <Aside> on {partOf(battle.maps).join(", ")}</Aside>,
  ]);
  const parts = place.maps.length > 1 ? [{ name: "On", cell: (it: Monster) => walksOn(it).join(", ") }] : [];
  const columns = [MONSTER_NAME, ...MONSTER_COLUMNS, ...parts];
  return (
    <>
      <FactsOr facts={[["Set battles", lines(battles)]]} />
      <Table sortable label="Monsters" columns={columns} rows={monstersIn(book, place)} />
    </>
  );
}

function Outside({ place }: Props) {
  const monsters = useBook().monstersOf(place.maps.flatMap((map) => map.overworld_monsters).map(({ id }) => id));
  return (
    <>
      <Remark>The monsters that are met on the overworld here.</Remark>
      <Table sortable label="Monsters on the overworld" columns={[MONSTER_NAME, ...MONSTER_COLUMNS]} rows={monsters} />
    </>
  );
}

/** The map that the address names is drawn at once, and any other when it is unfolded. */
function Maps({ place }: Props) {
  const { MapPicture } = useSurroundings().tools;
  const journey = usePlace();
  const { id: named, options } = journey.place;
  const [x, y] = options.at?.split(",").map(Number) ?? [];
  const tile = x !== undefined && y !== undefined && x + y >= 0 ? { x, y } : undefined;
  // The reader may have folded it before.
  useEffect(() => tile && journey.setOpen(`map ${named}`, true), [named, options.at]);
  return (
    <>
      {place.maps.map(({ id, part }) => (
        <Fold key={id} name={`map ${id}`} title={capitalised(part) || place.name} startsOpen={`${id}` === named}>
          {MapPicture && <MapPicture map={id} tile={`${id}` === named ? tile : undefined} />}
        </Fold>
      ))}
    </>
  );
}
