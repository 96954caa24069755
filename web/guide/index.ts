// What the site builds on.

export { type Tools, usePlace } from "./context";
export type { Ref } from "./data/lookup";
export type { Guide, Kind } from "./data/guide";
export { Page } from "./Page";
export { counted, grouped, percent } from "./parts/format";
export { Aside, Card, Facts, Fold, Notice, Part, Remark, Tag, Title, Toolbar, commas } from "./parts/layout";
export { FloorLink, Link, Portrait, links } from "./parts/links";
export { type Column, Table, numberColumn } from "./parts/Table";
