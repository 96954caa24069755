// What the site builds on.

export { type Tools, useBook, usePlace, useRedraw } from "./context";
export type { Ref } from "./data/lookup";
export type { Guide } from "./data/guide";
export { Page } from "./Page";
export { capitalised, counted, grouped, names, percent } from "./parts/format";
export { Aside, Card, Facts, Fold, Notice, Part, Remark, Tag, Title, Toolbar } from "./parts/layout";
export { commas, hasRoom, lines } from "./parts/layout";
export { Link, links } from "./parts/links";
export { MoreRows, useShownRows } from "./parts/MoreRows";
export { type Column, Table } from "./parts/Table";
export { addressOf, placeAt } from "./place/address";
export { LARGEST_PARTY } from "./place/journey";
export { Filter } from "./search/parts";
