import { useBook, usePlace } from "../../context";
import type { Monster } from "../../data/lookup";
import { counted } from "../../parts/format";
import { Finder, type Trait } from "../../search/finder";
import { verdict } from "../../search/parts";
import { describeMonster } from "../../search/traits";
import { type Find, findsOn } from "./finds";

/** A floor's monsters and its chests' contents, as far as they pass its filter. */
export interface Narrowed {
  monsters: Monster[];
  finds: Find[];
  /** What the filter found and why, if there is one. */
  summary?: string;
  why?: Map<Monster | Find, Trait[]>;
}

export function useNarrowed(floor: number): Narrowed {
  const book = useBook();
  const { party, place } = usePlace();
  const { search = "" } = place.options;
  const all = { monsters: book.monstersOf(book.cave.monstersOn(floor, party).keys()), finds: findsOn(book, floor) };
  if (!search.trim()) return all;

  const describe = (row: Monster | Find) => (row.kind === "monster" ? describeMonster(book, row) : row.description);
  const found = new Finder([...all.monsters, ...all.finds], describe).find(search);
  const rows = found.matches.map((match) => match.row);
  const [monsters, finds] = [
    rows.filter((row) => row.kind === "monster"),
    rows.filter((row) => row.kind !== "monster"),
  ];
  const counts = `${counted(monsters.length, "monster")} and ${counted(finds.length, "thing")} in chests on this floor.`;
  return {
    monsters,
    finds,
    summary: verdict(found, search) + counts,
    why: new Map(found.matches.map((it) => [it.row, it.why])),
  };
}
