import { useBook } from "../context";
import { spellEffect } from "../data/summaries";
import { grouped, names } from "../parts/format";
import { Card, type Fact, Facts, Part, Remark, Title, commas, lines } from "../parts/layout";
import { Link, links, nameOf } from "../parts/links";
import {
  EffectLine,
  FactsOr,
  InChests,
  LeftOut,
  NotFound,
  OwnChanges,
  Sellers,
  useAddressed,
  whereUsed,
} from "./entry";

export function SpellPage() {
  const book = useBook();
  const spell = useAddressed(book.spells);
  if (!spell) return <NotFound noun="spell" />;
  const [{ effect, found }, words] = [spell, spellEffect(spell)];
  const stats: Fact[] = [
    ["MP", grouped(spell.mp)],
    ["Price", grouped(spell.price)],
    ["Power", effect?.power && grouped(effect.power)],
  ];
  const facts: Fact[] = [
    ["Effect", words && <EffectLine effect={effect} words={words} />],
    ["Cast", whereUsed(spell.flags)],
    ["Learnt by", names(spell.learners)],
    [
      "Stronger with",
      commas(effect?.boosted_by.map((it) => [<Link kind="item" to={it.item} />, ` ×${it.factor}`]) ?? []),
    ],
    ["IP attack of", links("item", spell.cast_by_items)],
    ["Monsters that cast it", links("monster", spell.cast_by_monsters)],
  ];
  const sources: Fact[] = [
    ["Known at first by", names(found.known_by)],
    ["Sold in", found.shops.length > 0 && <Sellers shops={found.shops} />],
    ["Taught in", lines(found.lessons.map((it) => [<Link kind="map" to={it.map} />, `, to ${it.character.name}`]))],
  ];
  return (
    <>
      <Title>{nameOf(spell)}</Title>
      <Remark>
        Spell no. {spell.id}. {spell.description}
      </Remark>
      <LeftOut entries={[spell]} />
      <Card>
        <Facts large facts={stats} />
        <Facts facts={facts} />
      </Card>
      <OwnChanges changes={book.changesTo("spell", spell.id)} />
      <Part title="In the world">
        <FactsOr facts={sources} otherwise="No shop or teacher outside the cave is known to have it." />
      </Part>
      <Part title="In the Ancient Cave's chests">
        <InChests floors={book.cave.chestFloors("spell", spell.id)} />
      </Part>
    </>
  );
}
