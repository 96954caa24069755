// What a floor has that the one above lacks, and the reverse.

import type { ComponentChildren } from "preact";

import { useBook, usePlace } from "../../context";
import { Aside, Facts, Remark, commas, useFold } from "../../parts/layout";
import { Link, Portrait, links } from "../../parts/links";
import { type Find, findsOn, isSame } from "./finds";

/** More than this many would push the monsters off a phone's first screen. */
const MOST_NAMED = 12;

export function News({ number }: { number: number }) {
  const book = useBook();
  const { cave } = book;
  const { party } = usePlace();
  if (number === cave.first)
    return <Remark>This is the Ancient Cave's first floor, so everything on it is new.</Remark>;

  const monstersOnly = (floor: number, other: number) => {
    const elsewhere = cave.monstersOn(other, party);
    return book.monstersOf(cave.monstersOn(floor, party).keys()).filter(({ id }) => !elsewhere.has(id));
  };
  const [finds, earlier] = [findsOn(book, number), findsOn(book, number - 1)];
  const without = (some: Find[], others: Find[]) => some.filter((find) => !others.some((other) => isSame(find, other)));
  const hasProvidence = (floor: number) => Boolean(cave.floor(floor)?.providence);
  const providence = hasProvidence(number) && !hasProvidence(number - 1) && book.items.get(book.guide.providence_item);
  const newMonsters = monstersOnly(number, number - 1).map((monster) => <Portrait of={monster} />);
  return (
    <div class="card" id="news">
      <Remark>What this floor has and floor {number - 1} has not, and what has gone.</Remark>
      <Facts
        facts={[
          ["Monsters", cave.knowsMonsters && (newMonsters.length > 0 ? newMonsters : "none new")],
          ["First chest", providence && <Link kind="item" to={providence} />],
          ["In chests", cave.knowsChests && (named("new", without(finds, earlier)) ?? "nothing new")],
          ["Monsters gone", links("monster", monstersOnly(number - 1, number))],
          ["Gone from chests", named("gone", without(earlier, finds))],
        ]}
      />
    </div>
  );
}

function named(which: string, finds: Find[]) {
  const link = (find: Find) => [<Link kind={find.kind} to={find} />, find.note && <Aside> {find.note}</Aside>];
  const rest = finds.slice(MOST_NAMED);
  if (finds.length === 0) return undefined;
  return [
    commas(finds.slice(0, MOST_NAMED).map(link)),
    rest.length > 0 && (
      <More name={`more ${which}`} count={rest.length}>
        {commas(rest.map(link))}
      </More>
    ),
  ];
}

function More({ name, count, children }: { name: string; count: number; children: ComponentChildren }) {
  const [isOpen, toggle] = useFold(name, false);
  return (
    <details open={isOpen}>
      <summary class="more" onClick={toggle}>
        and {count} more
      </summary>
      {children}
    </details>
  );
}
