// Any table of any game, to sort and to filter.

import { useMemo } from "preact/hooks";

import { type Column, Filter, Notice, Table, Title, Toolbar, grouped, usePlace } from "../../guide";
import type { Sheet } from "../answers";
import { useOpened } from "../context";
import { TableDownloads } from "../file/Tables";
import { Answered } from "../parts/Answered";
import { Notices } from "../parts/fields";
import { cellOf, rowAddress, useSheet } from "./cells";

const LONGEST_CELL = 60;
const SHOWN_AT_FIRST = 200;

export function TableView() {
  const [{ summary }, journey] = [useOpened(), usePlace()];
  const table = summary.tables.find((name) => name === journey.place.id) ?? summary.tables[0] ?? "";
  const { status, message } = summary.original;
  return (
    <>
      <Toolbar>
        <select
          aria-label="Table"
          value={table}
          onChange={(event) => journey.go(`#tables/${event.currentTarget.value}`)}
        >
          {summary.tables.map((name) => (
            <option value={name}>{name}</option>
          ))}
        </select>
        <Filter label="Filter the rows" hint="Filter" />
      </Toolbar>
      <Title>{table}</Title>
      {status !== "verified" && <Notice>These tables may be wrong: {message}</Notice>}
      <Answered answer={useSheet(table)}>{(sheet) => <Rows table={table} sheet={sheet} />}</Answered>
    </>
  );
}

function Rows({ table, sheet }: { table: string; sheet: Sheet }) {
  const { search = "" } = usePlace().place.options;
  const { headings, rows } = sheet;
  const texts = useMemo(() => rows.map((cells) => cells.join("\n").toLowerCase()), [sheet]);
  const words = search.toLowerCase().split(/\s+/);
  const found = texts.flatMap((text, row) => (words.every((word) => text.includes(word)) ? row : []));

  const columns = useMemo(() => {
    const column = (name: string, index: number): Column<number> => {
      const text = (row: number) => rows[row]?.[index] ?? "";
      const isNumber = rows.every((_, row) => Number.isFinite(Number(text(row))));
      const cell = (row: number) =>
        index === 0 ? <a href={rowAddress(table, text(row))}>{text(row)}</a> : cellOf(sheet, row, index, LONGEST_CELL);
      return { name, isNumber, cell, key: (row) => (isNumber && text(row) ? Number(text(row)) : text(row)) };
    };
    return headings.map(column);
  }, [sheet]);

  return (
    <>
      <Notices texts={sheet.warnings} />
      <div class="row">
        <span class="aside" role="status">
          {grouped(found.length)} of {grouped(rows.length)} rows. Download them all as
        </span>
        <TableDownloads table={table} />
      </div>
      <Table sortable scrolls label={table} columns={columns} rows={found} shownAtFirst={SHOWN_AT_FIRST} />
    </>
  );
}
