// Links to the guide's pages. Names are always text, never markup.

import type { ComponentChildren } from "preact";

import { useBook } from "../context";
import type { Ref } from "../data/lookup";
import { type Chances, runsOf } from "../data/cave";
import type { Kind } from "../data/guide";
import { span } from "./format";
import { commas } from "./layout";

/** A map's page is that of its place. */
export const addressFor = (kind: Kind | "floor" | "element", id: number | string): string =>
  `#${kind === "map" ? "place" : kind}/${id}`;

export const nameOf = ({ id, name }: Ref): string => name.trim() || `No. ${id}`;

export const Link = ({ kind, to, children }: { kind: Kind; to: Ref; children?: ComponentChildren }) => (
  <a href={addressFor(kind, to.id)}>{children ?? nameOf(to)}</a>
);

export const links = (kind: Kind, rows: Ref[]) => commas(rows.map((row) => <Link kind={kind} to={row} />));

/** A monster's picture, if it could be read. Its size is given, so that nothing moves as it loads. */
export function Picture({ monster }: { monster: number }) {
  const { guide, monsters } = useBook();
  const key = monsters.get(monster)?.picture ?? "";
  const [width, height] = guide.picture_sizes[key] ?? [];
  return width ? <img src={guide.pictures[key]} width={width} height={height} alt="" /> : null;
}

/** A link to a monster, with its picture. */
export const Portrait = ({ of, children }: { of: Ref; children?: ComponentChildren }) => (
  <a href={addressFor("monster", of.id)} class="portrait">
    <Picture monster={of.id} />
    <span>{children ?? nameOf(of)}</span>
  </a>
);

export const FloorLink = ({ first, last = first }: { first: number; last?: number }) => (
  <a href={addressFor("floor", first)} class="run">
    {span(first, last)}
  </a>
);

export function floorLinks(floors: Chances | number[]) {
  const runs = runsOf(Array.isArray(floors) ? new Map(floors.map((floor) => [floor, null])) : floors);
  return commas(runs.map((run) => <FloorLink {...run} />));
}
