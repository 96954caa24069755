// An element, an ailment or healing: what uses it, and what it does to whom.

import { useBook, usePlace } from "../context";
import type { Effect, Item, Protection, Ref } from "../data/lookup";
import { type Users, isOf, usersOf } from "../data/elements";
import type { Kind } from "../data/guide";
import { effectOf } from "../data/summaries";
import { capitalised, counted } from "../parts/format";
import { Aside, Card, type Fact, Facts, Fold, Part, Remark, Title, commas, hasValue } from "../parts/layout";
import { Link, Portrait, links } from "../parts/links";
import { ElementTags, NotFound } from "./entry";

const REACTIONS: [label: string, list: keyof Protection][] = [
  ["Weak to it", "weaknesses"],
  ["Resist it", "resistances"],
  ["Immune to it", "immunities"],
  ["Absorb it", "absorbs"],
];

const noted = <Row extends Ref>(kind: Kind, rows: Row[], note: (row: Row) => string | undefined) =>
  commas(rows.map((row) => [<Link kind={kind} to={row} />, note(row) && <Aside> ({note(row)})</Aside>]));

export function userFacts({ spells, weapons, ipAttacks, items }: Users): Fact[] {
  const facts: Fact[] = [
    ["Spells", noted("spell", spells, ({ effect }) => (effect?.power ? `power ${effect.power}` : ""))],
    ["Weapons", noted("item", weapons, effectOf)],
    ["IP attacks", noted("item", ipAttacks, (item) => item.ip_attack?.name)],
    ["Items", links("item", items)],
  ];
  return spells.length + weapons.length + ipAttacks.length + items.length > 0
    ? facts
    : [["Used by", "nothing that the party can have"]];
}

export function ElementPage() {
  const book = useBook();
  const { guide } = book;
  const { id: key } = usePlace().place;
  const element = guide.elements.find((element) => element.key === key);
  if (!element) return <NotFound noun="element" list="monsters" />;

  const has = (protection: Protection | null, list: keyof Protection) => protection?.[list].includes(key);
  const guards = (item: Item) => REACTIONS.slice(1).some(([, list]) => has(item.protection, list));
  const cures = (effect: Effect | null) => effect?.cures.some(({ status }) => status === key);
  const attackers = guide.monsters.filter((monster) => monster.moves.some((move) => isOf(move, key)));
  const defence: Fact[] = [
    ["Guarded by", links("item", guide.items.filter(guards))],
    [
      "Curing spells",
      links(
        "spell",
        guide.spells.filter((spell) => cures(spell.effect)),
      ),
    ],
    [
      "Curing items",
      links(
        "item",
        guide.items.filter((item) => item.uses.some(cures)),
      ),
    ],
    ["Used by", links("monster", attackers)],
  ];
  return (
    <>
      <Title>{capitalised(element.name)}</Title>
      {element.class === "healing" && <Remark>Healing hurts the monsters that are weak to it.</Remark>}
      <Part title="What uses it">
        <Card>
          <Facts facts={userFacts(usersOf(book, key))} />
        </Card>
      </Part>
      <Part title="Monsters">
        {REACTIONS.map(([label, list]) => {
          const monsters = guide.monsters.filter((monster) => has(monster, list));
          if (monsters.length === 0) return list === "weaknesses" && <Remark>No monster is weak to it.</Remark>;
          return (
            <Fold
              key={label}
              title={label}
              note={counted(monsters.length, "monster")}
              startsOpen={list === "weaknesses"}
            >
              <div class="portraits">
                {monsters.map((monster) => (
                  <Portrait of={monster} />
                ))}
              </div>
            </Fold>
          );
        })}
      </Part>
      {element.class !== "healing" && defence.some(hasValue) && (
        <Part title="Against your party">
          <Card>
            <Facts facts={defence} />
          </Card>
        </Part>
      )}
      <Part title="Others">
        <ElementTags keys={guide.elements.filter((other) => other !== element).map((other) => other.key)} />
      </Part>
    </>
  );
}
