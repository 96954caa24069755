// A guide, with the look-ups that its pages need.

import type { Item, MapEntry, Monster, Ref, Spell } from "./lookup";
import { Cave } from "./cave";
import type { Change, Guide, Kind, Location } from "./guide";

const byId = <Row extends Ref>(rows: Row[]) => new Map(rows.map((row) => [row.id, row]));

/** One row for each value of the `key`, where that value first comes. */
export const distinct = <Row>(rows: Row[], key: keyof Row): Row[] => [
  ...new Map(rows.map((row) => [row[key], row])).values(),
];

export class Book {
  readonly monsters: Map<number, Monster>;
  readonly items: Map<number, Item>;
  /** Without the one that stands for an empty slot. */
  readonly realItems: Item[];
  readonly spells: Map<number, Spell>;
  readonly maps: Map<number, MapEntry>;
  /** By the id of any of its maps. */
  readonly places: Map<number, Location>;
  readonly cave: Cave;
  private readonly changes = new Map<string, Change[]>();

  constructor(readonly guide: Guide) {
    this.monsters = byId(guide.monsters);
    this.items = byId(guide.items);
    this.realItems = guide.items.filter((item) => !item.is_nothing);
    this.spells = byId(guide.spells);
    this.maps = byId(guide.places.flatMap((place) => place.maps));
    this.places = new Map(guide.places.flatMap((place) => place.maps.map((map) => [map.id, place])));
    this.cave = new Cave(guide);
    for (const change of [...(guide.comparison?.changes ?? []), ...(guide.comparison?.whereabouts ?? [])]) {
      const { about } = change;
      if (about) this.changes.set(`${about.kind}/${about.id}`, [...this.changesTo(about.kind, about.id), change]);
    }
  }

  changesTo(kind: NonNullable<Change["about"]>["kind"], id: number | undefined): Change[] {
    return this.changes.get(`${kind}/${id}`) ?? [];
  }

  /** What the other image calls it, if that differs. */
  earlierName(kind: Kind, id: number): string | undefined {
    return this.changesTo(kind, id).find((change) => change.earlier_name)?.earlier_name ?? undefined;
  }

  /** What to call an element, an ailment, or a mixture such as `fire+earth`. */
  elementName(key: string): string {
    const name = (part: string) => this.guide.elements.find((element) => element.key === part)?.name ?? part;
    return key.split("+").map(name).join(" with ");
  }

  /** The monsters with these ids, each once. */
  monstersOf(ids: Iterable<number>): Monster[] {
    return [...new Set(ids)].flatMap((id) => this.monsters.get(id) ?? []);
  }

  /** The places that these maps are in, each once. */
  placesOf(maps: Ref[]): Location[] {
    return [...new Set(maps.flatMap((map) => this.places.get(map.id) ?? []))];
  }
}
