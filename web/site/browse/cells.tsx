// A row of any table as the page shows it, with a link for each reference.

import { commas } from "../../guide";
import type { RowLink, Sheet } from "../answers";
import { useAnswer } from "../context";

export const useSheet = (table: string) => useAnswer(`sheet ${table}`, (ask) => ask.sheet(table));

export const rowAddress = (table: string, id: number | string) => `#row/${table}/${id}`;

export const RowAnchor = ({ to: { table, id, name } }: { to: RowLink }) => (
  <a href={rowAddress(table, id)}>{name ? `${name} (${id})` : id}</a>
);

/** With `longest`, a text is cut to that many letters. */
export function cellOf({ headings, rows, links }: Sheet, row: number, column: number, longest = Infinity) {
  const own = links[row]?.filter((link) => link.field === headings[column]) ?? [];
  if (own.length > 0) return commas(own.map((link) => <RowAnchor to={link} />));
  const text = rows[row]?.[column] ?? "";
  return text.length > longest ? `${text.slice(0, longest)}…` : text;
}
