import { useMemo } from "preact/hooks";

import { useBook, usePlace } from "../../context";
import type { Book } from "../../data/book";
import type { Chances } from "../../data/cave";
import type { Item, Monster, Spell } from "../../data/lookup";
import { counted } from "../../parts/format";
import { Finder, type Match, type Trait, lettersOf } from "../../search/finder";
import { verdict } from "../../search/parts";
import { describeMonster } from "../../search/traits";
import { type Find, findsOn, firstFindsOn } from "./finds";

/** A floor's monsters and its chests' contents, as far as they pass its filter. */
export interface Narrowed {
  monsters: Monster[];
  finds: Find[];
  /** What the filter found and why, if there is one. */
  summary?: string;
  why?: Map<Monster | Find, Trait[]>;
  /** What has the name that was typed, but is not on this floor. */
  elsewhere?: { row: Monster | Item | Spell; floors: Chances }[];
}

const MOST_ELSEWHERE = 8;

export function useNarrowed(floor: number): Narrowed {
  const book = useBook();
  const { party, place } = usePlace();
  const { search = "" } = place.options;
  const everything = useMemo(() => new Finder(allOf(book), ({ name }) => ({ name, traits: [] })), [book]);
  const all = { monsters: book.monstersOf(book.cave.monstersOn(floor, party).keys()), finds: findsOn(book, floor) };
  if (!search.trim()) return all;

  const describe = (row: Monster | Find) => (row.kind === "monster" ? describeMonster(book, row) : row.description);
  const found = new Finder([...all.monsters, ...firstFindsOn(book, floor), ...all.finds], describe).find(search);
  const isHere = !found.isGuess && found.matches.length > 0;
  const named = everything.find(search);
  // A name that is typed whole is wanted, though something here may be dropped by it or the like.
  const isAbsent = ({ row }: Match<Monster | Item | Spell>) =>
    !floorsOf(book, row, party).has(floor) && (!isHere || lettersOf(row.name) === lettersOf(search));
  const elsewhere = (named.isGuess ? [] : named.matches.filter(isAbsent))
    .slice(0, MOST_ELSEWHERE)
    .map(({ row }) => ({ row, floors: floorsOf(book, row, party) }));
  if (!isHere && elsewhere.length > 0)
    return { monsters: [], finds: [], summary: "It is not on this floor.", elsewhere };

  const rows = found.matches.map((match) => match.row);
  const [monsters, finds] = [
    rows.filter((row) => row.kind === "monster"),
    rows.filter((row) => row.kind !== "monster"),
  ];
  const counts = `${counted(monsters.length, "monster")} and ${counted(finds.length, "thing")} in chests on this floor.`;
  return {
    monsters,
    finds,
    elsewhere,
    summary: verdict(found, search) + counts,
    why: new Map(found.matches.map((it) => [it.row, it.why])),
  };
}

/** Where the odds are not known, nothing can be said to be on another floor. */
const allOf = ({ guide, realItems, cave }: Book) => [
  ...(cave.knowsMonsters ? guide.monsters : []),
  ...(cave.knowsChests ? [...realItems, ...guide.spells] : []),
];

function floorsOf({ cave }: Book, { kind, id }: Monster | Item | Spell, party: number): Chances {
  if (kind === "monster") return cave.monsterFloors(id, party);
  return kind === "item" ? cave.itemFloors(id) : cave.chestFloors(kind, id);
}
