// One floor of the Ancient Cave.

import { useBook, usePlace } from "../../context";
import { FloorControls, PartySelect, useFloorChoice } from "../../parts/controls";
import { Jumps, Notice, Part, Remark, Title, Toolbar } from "../../parts/layout";
import { Link } from "../../parts/links";
import { Table } from "../../parts/Table";
import { numberWithin } from "../../place/address";
import { Filter } from "../../search/parts";
import { MONSTER_COLUMNS, MONSTER_NAME } from "../columns";
import { OwnChanges } from "../entry";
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
  const { monsters, finds, summary } = narrowed;
  return (
    <>
      {summary && (
        <p class="aside" role="status">
          {summary}
        </p>
      )}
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
  const { map, monsters } = book.guide.final_floor;
  const place = book.places.get(map ?? -1);
  const bosses = book.monstersOf(monsters ?? []);
  return (
    <>
      <Remark>
        The Ancient Cave's final floor is a fixed map, with no random enemies or chests.{" "}
        {place && <Link kind="map" to={place} children="See it among the places." />}
      </Remark>
      {!monsters && <Notice>Who waits here cannot be read from this image. The foot of the page says why.</Notice>}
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
