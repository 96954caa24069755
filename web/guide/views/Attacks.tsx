import type { Monster } from "../data/lookup";
import { capitalised, percent } from "../parts/format";
import { Part, Remark } from "../parts/layout";
import { Link } from "../parts/links";
import { type Column, Table } from "../parts/Table";

export function Attacks({ monster, title = "Attacks" }: { monster: Monster; title?: string }) {
  const { moves, effects, most_actions: mostActions, choice } = monster;
  if (moves.length === 0) return null;
  const rows = moves.map((move, index) => ({ ...move, words: effects[index] }));
  type Row = (typeof rows)[number];
  // Where a turn has one action, a move's uses in a turn are its chance.
  const actsOnce = mostActions === 1;
  function howOften({ per_turn: uses }: Row) {
    if (!uses) return "if another fails";
    return actsOnce ? percent(uses) : uses.toFixed(2);
  }
  function name(row: Row) {
    const text = capitalised(row.name);
    if (row.calls) return <Link kind="monster" to={row.calls} children={text} />;
    return row.casts ? <Link kind="spell" to={row.casts} children={text} /> : text;
  }
  const columns: Column<Row>[] = [
    { name: "Attack", cell: name },
    ...(choice ? [] : [{ name: actsOnce ? "Chance" : "Uses a turn", isNumber: true, cell: howOften }]),
    { name: "Effect", cell: (row) => row.words },
  ];
  return (
    <Part title={title}>
      <Remark>
        {mostActions !== null && mostActions > 1 && `It acts up to ${mostActions} times in a turn. `}
        {choice && `Its choice depends on ${choice}. `}
        Its foes are your party.
      </Remark>
      <Table label="Attacks" columns={columns} rows={rows} />
    </Part>
  );
}
