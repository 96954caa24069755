// A table. Where a wide one does not fit, each row becomes a card, unless it is told to scroll.

import type { ComponentChildren } from "preact";

import { usePlace } from "../context";
import { rewind } from "../place/scroll_state";
import { grouped } from "./format";
import { MoreRows, useShownRows } from "./MoreRows";

export interface Column<Row> {
  name: string;
  cell: (row: Row) => ComponentChildren;
  /** What it sorts by. Rows without a value come last. */
  key?: (row: Row) => number | string | null | undefined;
  isNumber?: boolean;
}

export function numberColumn<Row>(
  name: string,
  key: (row: Row) => number | null | undefined,
  format = grouped,
): Column<Row> {
  function cell(row: Row) {
    const value = key(row);
    return typeof value === "number" && format(value);
  }
  return { name, key, cell, isNumber: true };
}

interface Props<Row> {
  label: string;
  /** The first names its row. */
  columns: Column<Row>[];
  rows: Row[];
  /** Whether the address's `sort` orders it: a column's name, after a `-` for descending order. */
  sortable?: boolean;
  /** For one that may have any number of columns. */
  scrolls?: boolean;
  shownAtFirst?: number;
}

/** A table with more columns than this does not fit a phone. */
const MOST_NARROW_COLUMNS = 3;

export function Table<Row>({ label, columns, rows, sortable = false, scrolls, shownAtFirst }: Props<Row>) {
  const journey = usePlace();
  const shown = useShownRows(shownAtFirst ?? Infinity);
  const sort = (sortable && journey.place.options.sort) || "";
  const sortedBy = columns.find((column) => column.key && column.name === sort.replace(/^-/, ""));
  const order = sort.startsWith("-") ? "descending" : "ascending";
  const isWide = !scrolls && columns.length > MOST_NARROW_COLUMNS;

  function sortBy(sort: string, control: Element) {
    journey.adjust({ sort });
    rewind(control);
  }

  function heading(column: Column<Row>) {
    const isDescendingNext = column === sortedBy ? order === "ascending" : column.isNumber;
    const next = `${isDescendingNext ? "-" : ""}${column.name}`;
    const button = <button onClick={(event) => sortBy(next, event.currentTarget)}>{column.name}</button>;
    return (
      <th scope="col" class={classOf(column)} aria-sort={column === sortedBy ? order : undefined}>
        {sortable && column.key ? button : column.name}
      </th>
    );
  }

  function cell(column: Column<Row>, row: Row) {
    if (column === columns[0]) return <th scope="row">{column.cell(row)}</th>;
    return (
      <td class={classOf(column)} data-label={column.name}>
        {column.cell(row)}
      </td>
    );
  }

  const classOf = (column: Column<Row>) => `${column.isNumber ? "number" : ""} ${column === sortedBy ? "sorted" : ""}`;

  if (rows.length === 0) return null;
  return (
    <div class={`table ${isWide ? "wide" : ""} ${scrolls ? "scrolls" : ""}`} tabIndex={scrolls ? 0 : undefined}>
      {sortable && isWide && (
        <label class="order">
          Order{" "}
          <select
            value={sortedBy ? sort : ""}
            onChange={({ currentTarget }) => sortBy(currentTarget.value, currentTarget)}
          >
            <option value="">as listed</option>
            {columns.filter((column) => column.key).map(orders)}
          </select>
        </label>
      )}
      <table aria-label={label}>
        <thead>
          <tr>{columns.map(heading)}</tr>
        </thead>
        <tbody>
          {sorted(rows, sortedBy, order === "descending" ? -1 : 1)
            .slice(0, shown)
            .map((row) => (
              <tr>{columns.map((column) => cell(column, row))}</tr>
            ))}
        </tbody>
      </table>
      <MoreRows shown={shown} all={rows.length} />
    </div>
  );
}

function orders<Row>({ name, isNumber }: Column<Row>) {
  const up = <option value={name}>{`${name}, ${isNumber ? "lowest first" : "ascending"}`}</option>;
  const down = <option value={`-${name}`}>{`${name}, ${isNumber ? "highest first" : "descending"}`}</option>;
  return isNumber ? [down, up] : [up, down];
}

function sorted<Row>(rows: Row[], column: Column<Row> | undefined, direction: 1 | -1): Row[] {
  const key = column?.key;
  if (!key) return rows;
  return rows.toSorted((one, other) => {
    const [a, b] = [key(one) ?? "", key(other) ?? ""];
    if (a === "" || b === "") return Number(a === "") - Number(b === "");
    return direction * (typeof a === "string" ? a.localeCompare(String(b)) : a - Number(b));
  });
}
