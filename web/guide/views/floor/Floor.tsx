// One floor of the Ancient Cave.

import { useLayoutEffect } from "preact/hooks";

import { useBook, usePlace } from "../../context";
import { distinct } from "../../data/book";
import { FloorControls, PartySelect, useFloorChoice } from "../../parts/controls";
import { counted, names } from "../../parts/format";
import { Jumps, Notice, Part, Remark, Title, Toolbar } from "../../parts/layout";
import { Link, floorLinks, links } from "../../parts/links";
import { Table } from "../../parts/Table";
import { numberWithin } from "../../place/address";
import { Filter } from "../../search/parts";
import { MONSTER_COLUMNS, MONSTER_NAME } from "../columns";
import { FactsOr, OwnChanges } from "../entry";
import { Attacks } from "../Attacks";
import { Chests } from "./Chests";
import { Enemies, Formations, Stage } from "./Enemies";
import { News } from "./News";
import { useNarrowed } from "./narrowed";

export function FloorPage() {
  const { cave } = useBook();
  const journey = usePlace();
  const named = numberWithin(journey.place.id, cave.first, cave.last) ?? cave.first;
  const choice = useFloorChoice(cave.first, cave.last, named, (floor, isCorrection) =>
    journey.step("floor", `${floor}`, isCorrection),
  );
  const isFinal = choice.floor === cave.last;
  // Depth then opens at this floor, and not at the one where it was left.
  useLayoutEffect(() => journey.forget("depth"), [named]);
  return (
    <>
      <Toolbar>
        <div class="stepper">
          <FloorControls {...choice} />
          <PartySelect />
        </div>
        <div class="finder">
          {!isFinal && <Jumps titles={["New", "Monsters", "Chests"]} />}
          {!isFinal && <Filter label="Filter this floor" hint="Filter" />}
        </div>
      </Toolbar>
      <Title>Floor {choice.floor}</Title>
      {isFinal ? <FinalFloor /> : <RandomFloor number={choice.floor} />}
    </>
  );
}

function RandomFloor({ number }: { number: number }) {
  const changes = useBook().changesTo("floor", number);
  const narrowed = useNarrowed(number);
  const { monsters, finds, summary, elsewhere } = narrowed;
  return (
    <>
      {summary && (
        <p class="aside" role="status">
          {summary}
        </p>
      )}
      {elsewhere?.map(({ row, floors }) => (
        <p class="elsewhere">
          <Link kind={row.kind} to={row} />
          {floors.size > 0 ? [" is on floors ", floorLinks(floors)] : " is on no floor of the cave"}.
        </p>
      ))}
      {!summary && (
        <Part title="New">
          <News number={number} />
          {changes.length > 0 && <OwnChanges changes={changes} />}
        </Part>
      )}
      {(!summary || monsters.length > 0) && (
        <Part title="Monsters">
          <Enemies number={number} {...narrowed} />
          {!summary && <Formations number={number} />}
        </Part>
      )}
      {(!summary || finds.length > 0) && (
        <Part title="Chests">
          <Chests number={number} {...narrowed} />
        </Part>
      )}
    </>
  );
}

function FinalFloor() {
  const book = useBook();
  const { map, monsters, rules } = book.guide.final_floor;
  const gifts = book.maps.get(map ?? -1)?.gifts.map((gift) => gift.item) ?? [];
  const place = book.places.get(map ?? -1);
  const bosses = book.monstersOf(monsters ?? []);
  return (
    <>
      <Remark>
        The Ancient Cave's final floor is a fixed map, with no random enemies or chests.{" "}
        {place && <Link kind="map" to={place} children="See it among the places." />}
      </Remark>
      {!monsters && <Notice>Who waits here cannot be read from this image. The foot of the page says why.</Notice>}
      <FactsOr
        facts={[
          ["Can be had here", links("item", distinct(gifts, "id"))],
          [
            "Time",
            rules?.leaves_on_turn &&
              `${names(bosses)} ends the battle on turn ${rules.leaves_on_turn}, and then keeps the key. A party that is slower has ${counted(rules.leaves_on_turn - 1, "round")} to win.`,
          ],
          ["Another way", rules && "The party also gets the key if it knocks out all of its own members in that time."],
        ]}
      />
      {bosses.length > 0 && (
        <Part title="Monsters">
          <Stage monsters={bosses} />
          <Table label="Monsters on this floor" columns={[MONSTER_NAME, ...MONSTER_COLUMNS]} rows={bosses} />
        </Part>
      )}
      {bosses.map((boss) => (
        <Attacks monster={boss} title={`${boss.name}'s attacks`} />
      ))}
    </>
  );
}
