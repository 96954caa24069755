// What the pages of monsters, items, spells and places share.

import type { ComponentChild } from "preact";

import { useBook, usePlace } from "../context";
import { distinct } from "../data/book";
import type { Defence, Effect, Entry, Seller, SetBattle, Spot } from "../data/lookup";
import { type Chances, runsOf } from "../data/cave";
import type { Change } from "../data/guide";
import { grouped, percent } from "../parts/format";
import { Aside, Card, type Fact, Facts, Fold, Notice, Remark, Title, commas, hasValue } from "../parts/layout";
import { FloorLink, Link, addressFor, floorLinks, links } from "../parts/links";
import { Table } from "../parts/Table";

/** The row whose id is in the address. */
export function useAddressed<Row>(rows: Map<number, Row>): Row | undefined {
  const { id } = usePlace().place;
  return /^\d+$/.test(id) ? rows.get(Number(id)) : undefined;
}

export const NotFound = ({ noun, list = `${noun}s` }: { noun: string; list?: string }) => (
  <>
    <Title>No such {noun}</Title>
    <p>
      This address names no {noun} of this game. Try the search, or <a href={`#${list}`}>the list of {list}</a>.
    </p>
  </>
);

export const UnknownOdds = ({ of }: { of: string }) => (
  <Notice>This image has changed code that could affect {of}, so no chances are given.</Notice>
);

/** What an Archipelago seed does with blue chests and Iris treasures. */
export function Multiworld() {
  const { multiworld } = useBook().guide;
  return multiworld ? <Notice>{multiworld}</Notice> : null;
}

export function LeftOut({ entries }: { entries: Entry[] }) {
  const tables = [...new Set(entries.flatMap((entry) => entry.left_out))].join(", ").replaceAll("_", " ");
  return tables ? <Notice>This page may lack facts, since these could not be read: {tables}.</Notice> : null;
}

export function ElementTags({ keys, tone = "" }: { keys: string[]; tone?: "" | "good" | "bad" }) {
  const book = useBook();
  const tag = (key: string) => (
    <a class={`tag ${tone}`} href={addressFor("element", key.split("+")[0] ?? key)}>
      {book.elementName(key)}
    </a>
  );
  return <>{keys.map(tag)}</>;
}

/** Green is what helps the player: a monster's weakness, or a wearer's resistance. */
export function defenceFacts(defences: Defence[], owner: "monster" | "wearer"): Fact[] {
  return defences.map(({ label, elements, note }) => [
    label,
    <>
      <ElementTags keys={elements} tone={(label === "Weak to") === (owner === "monster") ? "good" : "bad"} />
      {elements.length > 0 ? <Aside>{note}</Aside> : note}
    </>,
  ]);
}

/** A set battle's line-up and its bonuses. */
export function LineUp({ battle }: { battle: SetBattle }) {
  const kinds = distinct(battle.monsters, "id");
  const count = (id: number) => battle.monsters.filter((monster) => monster.id === id).length;
  const bonuses = Object.entries({ EXP: battle.bonus_experience, gold: battle.bonus_gold }).filter(([, it]) => it > 0);
  return (
    <>
      {commas(kinds.map((it) => [<Link kind="monster" to={it} />, count(it.id) > 1 && ` ×${count(it.id)}`]))}{" "}
      <Aside>{bonuses.map(([what, amount]) => `${grouped(amount)} more ${what}`).join(", ")}</Aside>
    </>
  );
}

/** An effect in words, with links to its elements and to the spell that it casts. */
export const EffectLine = ({ effect, words }: { effect: Effect | null; words: string }) => (
  <>
    {words} <ElementTags keys={effect?.elements ?? []} />
    {effect?.casts && <Link kind="spell" to={effect.casts} children="(see the spell)" />}
  </>
);

export const whereUsed = (flags: string[]): string =>
  [flags.includes("battle_use") && "in battle", flags.includes("menu_use") && "from the menu"]
    .filter(Boolean)
    .join(" or ");

/** A card of facts, or a remark if all of them are empty. */
export function FactsOr({ facts, otherwise }: { facts: Fact[]; otherwise?: string }) {
  if (!facts.some(hasValue)) return otherwise ? <Remark>{otherwise}</Remark> : null;
  return (
    <Card>
      <Facts facts={facts} />
    </Card>
  );
}

/** A chest's position. It leads to that tile on the map's picture, or else to the chest's row. */
export function ChestLink({ chest: { map, x, y } }: { chest: Spot }) {
  if (x === null) return null;
  return (
    <a class="run" href={`${addressFor("map", map.id)}?at=${x},${y}`}>
      at {x}, {y}
    </a>
  );
}

export function Sellers({ shops }: { shops: Seller[] }) {
  const book = useBook();
  const places = book.placesOf(shops.flatMap((shop) => shop.maps));
  return <>{places.length > 0 ? links("map", places) : "a shop whose place is not known"}</>;
}

/** A chance on each floor, with the floors that show the same chance joined. */
export function FloorChances({ floors, meaning }: { floors: Chances; meaning: string }) {
  const runs = runsOf(floors, (one, other) => percent(one) === percent(other));
  const likeliest = Math.max(0, ...runs.map((run) => run.chance ?? 0));
  if (likeliest === 0) return <p>Floors {floorLinks(floors)}.</p>;
  return (
    <>
      <Remark>{meaning}</Remark>
      <Table
        label="Chance on each floor"
        rows={runs}
        columns={[
          { name: "Floors", cell: (run) => <FloorLink {...run} /> },
          { name: "Chance", isNumber: true, cell: (run) => percent(run.chance) },
          {
            name: "",
            cell: (run) => <div class="bar" style={{ width: `${(100 * (run.chance ?? 0)) / likeliest}%` }} />,
          },
        ]}
      />
    </>
  );
}

export function InChests({ floors }: { floors: Chances }) {
  const { cave } = useBook();
  if (floors.size > 0) return <FloorChances floors={floors} meaning="The chance for each chest." />;
  return cave.knowsChests ? <Remark>No chest in the cave holds it.</Remark> : <UnknownOdds of="what a chest holds" />;
}

export const Phrases = ({ phrases, hasMore }: { phrases: ComponentChild[]; hasMore: boolean }) => (
  <ul class="phrases">
    {phrases.map((phrase) => (
      <li>{phrase}</li>
    ))}
    {hasMore && (
      <li class="aside">
        {phrases.length > 0 ? "also" : "only"} changed inside, in ways that the guide cannot put into words
      </li>
    )}
  </ul>
);

/** A page's own changes from the other image. With `titled`, each is under the name of what changed. */
export function OwnChanges({ changes, titled = () => false }: { changes: Change[]; titled?: (it: Change) => boolean }) {
  const { comparison } = useBook().guide;
  if (!comparison) return null;
  if (changes.length === 0) return <Remark>No change from {comparison.against} was found.</Remark>;
  return (
    <Fold title={`Changes from ${comparison.against}`} name="own changes" startsOpen>
      {changes.map((change) => (
        <>
          {titled(change) && <b>{change.title}</b>}
          <Phrases phrases={change.phrases} hasMore={change.has_more} />
        </>
      ))}
    </Fold>
  );
}
