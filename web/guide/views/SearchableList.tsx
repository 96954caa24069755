// A list that can be searched, narrowed and sorted, all through the address.

import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";

import { useBook, usePlace } from "../context";
import type { Ref } from "../data/lookup";
import type { Book } from "../data/book";
import type { Kind } from "../data/guide";
import { Title, Toolbar } from "../parts/layout";
import { Link, Portrait, nameOf } from "../parts/links";
import { type Column, Table } from "../parts/Table";
import { addressOf } from "../place/address";
import { type Description, Finder } from "../search/finder";
import { Filter, Marked, Why, verdict } from "../search/parts";

interface Props<Row> {
  title: string;
  kind: Kind;
  hint: string;
  rows: Row[];
  describe: (book: Book, row: Row) => Description;
  /** All but the name's. */
  columns: Column<Row>[];
  /** The controls that narrow it further, and whether they let a row through. */
  controls?: ComponentChildren;
  isWanted?: (row: Row) => boolean;
  /** Notices. */
  children?: ComponentChildren;
}

export function SearchableList<Row extends Ref>(props: Props<Row>) {
  const { title, kind, hint, rows, describe, columns, controls, isWanted = () => true, children } = props;
  const book = useBook();
  const { search = "" } = usePlace().place.options;
  const finder = useMemo(() => new Finder(rows, (row) => describe(book, row)), [book]);
  const found = finder.find(search);
  const reasons = new Map(found.matches.filter(({ row }) => isWanted(row)).map(({ row, why }) => [row, why]));

  function name(row: Row) {
    const text = <Marked text={nameOf(row)} />;
    return (
      <>
        {kind === "monster" ? <Portrait of={row}>{text}</Portrait> : <Link kind={kind} to={row} children={text} />}
        <Why why={reasons.get(row) ?? []} />
      </>
    );
  }

  return (
    <>
      <Toolbar>
        <Filter label={`Search in ${title}`} hint={hint} />
      </Toolbar>
      <div class="heading">
        <Title>{title}</Title>
        {controls && <div class="row">{controls}</div>}
      </div>
      {children}
      <p class="aside" role="status">
        {verdict(found, search)}
        {reasons.size} of {rows.length} shown.{" "}
        {search && <a href={addressOf({ view: "search", id: "", options: { search } })}>Search everything for it.</a>}
      </p>
      <Table
        sortable
        label={title}
        columns={[{ name: "Name", cell: name, key: (row) => row.name }, ...columns]}
        rows={[...reasons.keys()]}
      />
    </>
  );
}
