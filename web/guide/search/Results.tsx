// One search over everything.

import { useMemo } from "preact/hooks";

import { useBook, usePlace } from "../context";
import type { Book } from "../data/book";
import { effectOf, placeSummary, spellEffect } from "../data/summaries";
import { capitalised, counted, grouped } from "../parts/format";
import { Aside, Remark, Title } from "../parts/layout";
import { Picture, addressFor, nameOf } from "../parts/links";
import { type Description, Finder, wordsOf } from "./finder";
import { Marked, Why, verdict } from "./parts";
import { describeItem, describeMonster, describePlace, describeSpell } from "./traits";

interface Result extends Description {
  address: string;
  summary: string;
  monster?: number;
}

const SHOWN_AT_FIRST = 60;
const ELEMENT_SUMMARIES = { damage: "Element", ailment: "Ailment", healing: "Against the undead" };

function everything(book: Book): Result[] {
  const { guide, cave } = book;
  return [
    ...guide.elements.map((element) => ({
      name: capitalised(element.name),
      traits: [],
      address: addressFor("element", element.key),
      summary: `${ELEMENT_SUMMARIES[element.class]}: what uses it, and who is weak to it`,
    })),
    ...guide.monsters.map((monster) => ({
      ...describeMonster(book, monster),
      address: addressFor("monster", monster.id),
      summary: `Monster: level ${monster.level}, ${grouped(monster.hp)} HP`,
      monster: monster.id,
    })),
    ...book.realItems.map((item) => ({
      ...describeItem(book, item),
      address: addressFor("item", item.id),
      summary: [`Item: ${item.category}`, effectOf(item)].filter(Boolean).join("; "),
    })),
    ...guide.spells.map((spell) => ({
      ...describeSpell(book, spell),
      address: addressFor("spell", spell.id),
      summary: ["Spell", spellEffect(spell)].filter(Boolean).join(": "),
    })),
    ...guide.places.map((place) => ({
      ...describePlace(book, place),
      address: addressFor("map", place.id),
      summary: ["Place", placeSummary(book, place)].filter(Boolean).join(": "),
    })),
    ...cave.floors.map((floor) => ({
      name: `Floor ${floor}`,
      traits: [],
      address: addressFor("floor", floor),
      summary: "Ancient Cave",
    })),
  ];
}

export function Results() {
  const [book, journey] = [useBook(), usePlace()];
  const finder = useMemo(() => new Finder(everything(book), (result) => result), [book]);
  const { search = "", all } = journey.place.options;
  if (wordsOf(search).length === 0) {
    return (
      <>
        <Title>Search</Title>
        <Remark>Type a monster, item, spell, place, element, attack or floor. A slip of spelling is forgiven.</Remark>
      </>
    );
  }
  const found = finder.find(search);
  const shown = all === search ? found.matches : found.matches.slice(0, SHOWN_AT_FIRST);
  return (
    <>
      <Title>Search</Title>
      <p class="aside" role="status">
        {verdict(found, search)}
        {shown.length > 0 && `${counted(found.matches.length, "result")}.`}
      </p>
      <ul class="results" onKeyDown={moveFocus}>
        {shown.map(({ row, why }) => (
          <li key={row.address}>
            <a href={row.address} class="portrait">
              <div>
                <b>
                  <Marked text={nameOf({ id: row.id ?? 0, name: row.name })} />
                </b>{" "}
                <Aside>{row.summary}</Aside>
                <Why why={why} />
              </div>
              {row.monster !== undefined && <Picture monster={row.monster} />}
            </a>
          </li>
        ))}
      </ul>
      {shown.length < found.matches.length && <button onClick={() => journey.adjust({ all: search })}>Show all</button>}
    </>
  );
}

function moveFocus(event: KeyboardEvent) {
  const item = document.activeElement?.closest("li");
  const next = { ArrowDown: item?.nextElementSibling, ArrowUp: item?.previousElementSibling }[event.key];
  if (!next) return;
  event.preventDefault();
  next.querySelector("a")?.focus();
}
