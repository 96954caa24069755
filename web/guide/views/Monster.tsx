import { useBook, usePlace, useSurroundings } from "../context";
import type { Habitat, SetBattle } from "../data/lookup";
import { usersOf } from "../data/elements";
import type { Location } from "../data/guide";
import { PartySelect } from "../parts/controls";
import { counted, stated, percent } from "../parts/format";
import { Aside, type Fact, Facts, Fold, Part, Remark, Title, commas, lines } from "../parts/layout";
import { FloorLink, Link, Picture, links, nameOf } from "../parts/links";
import { LARGEST_PARTY } from "../place/journey";
import { Attacks } from "./Attacks";
import { MONSTER_STATS, dropOf } from "./columns";
import { userFacts } from "./Element";
import {
  FactsOr,
  FloorChances,
  LeftOut,
  LineUp,
  NotFound,
  OwnChanges,
  UnknownOdds,
  defenceFacts,
  useAddressed,
} from "./entry";

export function MonsterPage() {
  const book = useBook();
  const { MonsterFile } = useSurroundings().tools;
  const monster = useAddressed(book.monsters);
  if (!monster) return <NotFound noun="monster" />;
  const { defences, weaknesses } = monster;
  const namesakes = book.guide.monsters.filter((other) => other !== monster && other.name === monster.name);
  const facts: Fact[] = [
    ["Weak to", weaknesses.length === 0 && (defences ? "none" : "not known")],
    ...defenceFacts(defences ?? [], "monster"),
    ["Drops", dropOf(monster) ?? "nothing"],
    [
      "Same name",
      commas(
        namesakes.map((other) => <Link kind="monster" to={other} children={`no. ${other.id}, level ${other.level}`} />),
      ),
    ],
  ];
  return (
    <>
      <Title>{nameOf(monster)}</Title>
      <Remark>Monster no. {monster.id}</Remark>
      <LeftOut entries={[monster]} />
      <div class="card entry">
        <div class="stage">
          <Picture monster={monster.id} />
        </div>
        <div>
          <Facts large facts={Object.entries(MONSTER_STATS).map(([label, stat]) => [label, stated(monster[stat])])} />
          <Facts facts={facts} />
        </div>
      </div>
      {MonsterFile && <MonsterFile monster={monster.id} />}
      <OwnChanges changes={book.changesTo("monster", monster.id)} />
      {weaknesses.map((key) => (
        <Fold key={key} title={`What uses ${book.elementName(key)}`}>
          <Facts facts={userFacts(usersOf(book, key))} />
        </Fold>
      ))}
      <Attacks monster={monster} />
      <Part title="In the world">
        <InTheWorld found={monster.found} />
      </Part>
      <Part title="In the Ancient Cave">
        <InTheCave id={monster.id} />
      </Part>
    </>
  );
}

function InTheWorld({ found }: { found: Habitat }) {
  const book = useBook();
  const inPlace = (place: Location) => {
    const maps = found.maps.filter(({ map }) => book.places.get(map.id) === place);
    const parts = maps.map(({ map, enemies }) =>
      [counted(enemies, "group"), book.maps.get(map.id)?.part].filter(Boolean).join(" on "),
    );
    return [<Link kind="map" to={place} />, " ", <Aside>{parts.join(", ")}</Aside>];
  };
  const inZone = ({ near, chance }: Habitat["overworld"][number]) => [
    near.length > 0 ? ["around ", links("map", book.placesOf(near))] : "a stretch with no town or dungeon",
    " ",
    <Aside>{percent(chance)} of battles</Aside>,
  ];
  const atSea = ({ from_level: from, to_level: to, chance }: Habitat["sea"][number]) => [
    `with the hero at level ${from}${to === null ? " or more" : `–${to}`} `,
    <Aside>{percent(chance)} of battles</Aside>,
  ];
  const inBattle = (battle: SetBattle) => [
    links("map", battle.maps),
    battle.maps.length > 0 && ": ",
    <LineUp battle={battle} />,
  ];
  const facts: Fact[] = [
    ["Dungeons", lines(book.placesOf(found.maps.map(({ map }) => map)).map(inPlace))],
    ["Set battles", lines(found.set_battles.map(inBattle))],
    ["Overworld", lines(found.overworld.map(inZone))],
    ["At sea", lines(found.sea.map(atSea))],
    ["Called by", links("monster", found.called_by)],
  ];
  return <FactsOr facts={facts} otherwise="No place outside the cave is known." />;
}

function InTheCave({ id }: { id: number }) {
  const { cave } = useBook();
  const { party } = usePlace();
  const floors = new Map(cave.monsterFloors(id, party));
  const isBoss = floors.delete(cave.last);
  const needsMore = floors.size === 0 && cave.monsterFloors(id, LARGEST_PARTY).size > Number(isBoss);
  return (
    <>
      {isBoss && (
        <p>
          It waits on the final floor, <FloorLink first={cave.last} />.
        </p>
      )}
      {!cave.knowsMonsters && <UnknownOdds of="which enemies a floor has" />}
      {(floors.size > 0 || needsMore) && <PartySelect />}
      {floors.size > 0 && (
        <FloorChances floors={floors} meaning="The chance that an enemy's battle has at least one." />
      )}
      {needsMore && <Remark>Only a larger party meets it.</Remark>}
      {cave.knowsMonsters && floors.size === 0 && !needsMore && !isBoss && <Remark>It is on no floor.</Remark>}
    </>
  );
}
