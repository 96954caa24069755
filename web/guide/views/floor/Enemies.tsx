// A floor's monsters, and the formations that they come in.

import { useBook, usePlace } from "../../context";
import type { Monster } from "../../data/lookup";
import { percent } from "../../parts/format";
import { Aside, Fold, Remark, Tag, hasRoom } from "../../parts/layout";
import { Link, Picture, Portrait, nameOf } from "../../parts/links";
import { type Column, Table, numberColumn } from "../../parts/Table";
import { Marked, Why } from "../../search/parts";
import { MONSTER_COLUMNS, MONSTER_NAME } from "../columns";
import { UnknownOdds } from "../entry";
import type { Narrowed } from "./narrowed";

export function Enemies({ number, monsters, why }: Narrowed & { number: number }) {
  const { cave } = useBook();
  const { party } = usePlace();
  if (!cave.floor(number)?.formations) return <UnknownOdds of="which enemies a floor has" />;
  const [chances, above] = [cave.monstersOn(number, party), cave.monstersOn(number - 1, party)];
  const name = (monster: Monster) => (
    <>
      <Portrait of={monster}>
        <Marked text={nameOf(monster)} />
      </Portrait>
      {number > cave.first && !above.has(monster.id) && <Tag tone="warm">new</Tag>}
      <Why why={why?.get(monster) ?? []} />
    </>
  );
  const columns: Column<Monster>[] = [
    { ...MONSTER_NAME, cell: name },
    numberColumn("Chance", ({ id }) => chances.get(id), percent),
    ...MONSTER_COLUMNS,
  ];
  return (
    <>
      {cave.floor(number)?.monsters ? (
        <Remark>The chance that an enemy's battle has at least one of each, against a party of {party}.</Remark>
      ) : (
        <UnknownOdds of="which of a formation's monsters fight" />
      )}
      <Table sortable label="Monsters on this floor" columns={columns} rows={monsters} />
    </>
  );
}

export const Stage = ({ monsters }: { monsters: Monster[] }) => (
  <div class="stage">
    {monsters.map((monster) => (
      <Link kind="monster" to={monster}>
        <Picture monster={monster.id} />
        {nameOf(monster)}
      </Link>
    ))}
  </div>
);

export function Formations({ number }: { number: number }) {
  const book = useBook();
  const formations = book.cave.floor(number)?.formations;
  if (!formations) return null;
  return (
    <Fold title="Formations" note="who fights together" startsOpen={hasRoom()}>
      <Remark>Each enemy on the map is one of these. Its battle is drawn from the monsters shown.</Remark>
      <ul class="formations">
        {formations.map(({ id, chance, monsters }) => (
          <li>
            <p>
              <b>{percent(chance)}</b> <Aside>formation {id}</Aside>
            </p>
            <Stage monsters={book.monstersOf(monsters)} />
          </li>
        ))}
      </ul>
    </Fold>
  );
}
