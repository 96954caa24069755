// What a floor's chests can hold.

import { useBook } from "../../context";
import type { Floor } from "../../data/guide";
import { counted, percent } from "../../parts/format";
import { Aside, Fold, Notice, Remark, Tag, hasRoom } from "../../parts/layout";
import { Link, links, nameOf } from "../../parts/links";
import { Marked, Why } from "../../search/parts";
import { Multiworld, UnknownOdds } from "../entry";
import { FIRST_CHEST, type Find, GROUPS, findsOn, isSame } from "./finds";
import type { Narrowed } from "./narrowed";

export function Chests({ number, finds, why }: Narrowed & { number: number }) {
  const book = useBook();
  const floor = book.cave.floor(number);
  if (!floor) return null;
  if (!floor.chests) {
    const blue = [...new Set(book.guide.blue_items)].flatMap((id) => book.items.get(id) ?? []);
    return (
      <>
        <UnknownOdds of="what a chest holds" />
        <FirstChest floor={floor} />
        <Fold title="Blue chests" note="as the image lists them" startsOpen>
          {links("item", blue)}
        </Fold>
      </>
    );
  }

  const [all, above] = [findsOn(book, number), findsOn(book, number - 1)];
  const isNew = (find: Find) =>
    find.group !== FIRST_CHEST && above.length > 0 && !above.some((other) => isSame(find, other));
  const lost: Partial<Record<Find["group"], number>> = {
    Weapons: floor.lost_weapons,
    "Armor and accessories": floor.lost_armor,
  };
  const line = (find: Find) => (
    <li>
      <span>
        <Link kind={find.kind} to={find}>
          <Marked text={nameOf(find)} />
        </Link>{" "}
        <Aside>{find.note}</Aside> {find.isCursed && <Tag tone="bad">cursed</Tag>}
        {isNew(find) && <Tag tone="warm">new</Tag>}
        <Why why={why?.get(find) ?? []} />
      </span>
      <span class="chance">{percent(find.chance)}</span>
    </li>
  );

  function group(title: Find["group"]) {
    const members = finds.filter((find) => find.group === title);
    if (members.length === 0) return null;
    // The heading tells of the whole group, whatever the filter shows of it.
    const whole = all.filter((find) => find.group === title);
    const share = whole.reduce((sum, find) => sum + find.chance, 0);
    const fresh = whole.filter(isNew).length;
    const totals = `${percent(share)} of chests, ${counted(whole.length, "kind")}${fresh > 0 ? `, ${fresh} new` : ""}`;
    const note = title === FIRST_CHEST ? "if the floor has any" : totals;
    return (
      <Fold
        key={title}
        title={title}
        name={why ? `found ${title}` : title}
        note={note}
        startsOpen={Boolean(why) || hasRoom()}
      >
        <Overflow lost={lost[title] ?? 0} />
        {(title === "Blue chests" || title === FIRST_CHEST) && <Multiworld />}
        <ul class="contents">{members.map(line)}</ul>
      </Fold>
    );
  }

  return (
    <>
      {!why && <FirstChest floor={floor} />}
      <Remark>The chance for each chest but an Iris treasure or Providence. Equipment is strongest first.</Remark>
      {GROUPS.map(group)}
    </>
  );
}

const Overflow = ({ lost }: { lost: number }) =>
  lost === 0 ? null : (
    <Notice>
      This list is short because of a quirk of the game itself: its list overflows on this floor, so {lost} more pieces
      that the floor's price limit allows never turn up.
    </Notice>
  );

function FirstChest({ floor: { iris, providence } }: { floor: Floor }) {
  const { guide, items, cave } = useBook();
  if (iris === null) return <UnknownOdds of="whether a floor has an Iris treasure or Providence" />;
  const item = items.get(guide.providence_item);
  const from = cave.firstChestFloors(guide.providence_item)[0]?.floor;
  return (
    <div class="card">
      <h3>
        The first chest <Aside>if the floor has any</Aside>
      </h3>
      <ul class="contents">
        <li>
          <a href="#items?search=Iris+treasure">An Iris treasure</a>
          <span class="chance">{percent(iris)}</span>
        </li>
        <li>
          {item && <Link kind="item" to={item} />}
          <span class="chance">{providence ? percent(providence) : from ? `from floor ${from}` : "never"}</span>
        </li>
      </ul>
      <Multiworld />
    </div>
  );
}
