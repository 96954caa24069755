// @ts-check
// The pieces that views are built from. Strings always become text nodes, never markup.

/** @typedef {Node | string | null | false | undefined} Part */

/** @type {(tag: string, attributes: Record<string, string>, ...parts: (Part | Part[])[]) => HTMLElement} */
function element(tag, attributes, ...parts) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  for (const part of parts.flat()) if (part) made.append(part);
  return made;
}

/** @type {(text: string) => HTMLElement} */
const title = (text) => element("h1", { tabindex: "-1" }, text);
/** @type {(text: string) => HTMLElement} */
const heading = (text) => element("h2", {}, text);
/** @type {(...parts: Part[]) => HTMLElement} */
const remark = (...parts) => element("p", { class: "aside" }, parts);
/** @type {(text: string) => HTMLElement} */
const aside = (text) => element("span", { class: "aside" }, text);
/** @type {(text: string, kind?: string) => HTMLElement} */
const tag = (text, kind = "") => element("span", { class: `tag ${kind}` }, text.replaceAll("_", "-"));
/** @type {(what: string) => HTMLElement} */
const unknownOdds = (what) =>
  element("p", { class: "notice" }, `This image has changed code that could affect ${what}, so no chances are given.`);

/** @type {(value: number) => string} */
const grouped = (value) => String(value).replace(/\B(?=(\d{3})+$)/g, ",");

/** @type {(chance: number | null | undefined) => string} */
function percent(chance) {
  if (chance === null || chance === undefined) return "";
  return `${chance > 0 && chance < 0.001 ? (chance * 100).toPrecision(2) : (chance * 100).toFixed(2)}%`;
}

/** @type {(parts: (Part | Part[])[]) => Part[]} */
const commaSeparated = (parts) => parts.flatMap((part, index) => [index > 0 && ", ", part].flat());

/** @type {(kind: string, row: Named | undefined) => Part} */
const link = (kind, row) => row && element("a", { href: `#${kind}/${row.id}` }, row.name || `#${row.id}`);

/** @type {(monster: Monster) => Part} */
function picture(monster) {
  const src = guide.pictures[monster.picture];
  return src && element("img", { src, alt: "" });
}

/** @type {(monster: Monster) => HTMLElement} */
const portrait = (monster) =>
  element("a", { href: `#monster/${monster.id}`, class: "portrait" }, picture(monster), monster.name);

/** @type {(monster: Monster) => Part} */
const dropOf = ({ drop, drop_chance }) =>
  drop !== null &&
  element("span", { class: "drop" }, link("item", items.get(drop)), " ", aside(`${+(drop_chance * 100).toFixed(2)}%`));

/**
 * Doubling and halving are the rule, so only other factors are shown.
 * @type {(monster: Monster, affinity: Affinity) => Part[]}
 */
function affinityTags({ affinities }, affinity) {
  if (!affinities) return [aside("not known")];
  return affinities[affinity].map((name) => {
    const factor = affinities.factors[name] ?? 0;
    const text = factor > 0 && factor !== 2 && factor !== 0.5 ? `${name} ×${factor}` : name;
    return tag(text, affinity === "weaknesses" ? "weak" : affinity === "varies" ? "" : "resists");
  });
}

/** @type {(run: {first: number, last: number}) => HTMLElement} */
const runLink = ({ first, last }) =>
  element("a", { href: `#floor/${first}` }, first === last ? `${first}` : `${first}–${last}`);

/** @type {(floors: Chances) => Part[]} */
const floorLinks = (floors) => commaSeparated(runsOf(floors, false).map(runLink));

/**
 * @template Row
 * @typedef {object} Column
 * @property {string} name
 * @property {(row: Row) => Part | Part[]} cell
 * @property {(row: Row) => number | string | null | undefined} [key] What it sorts by; rows without one come last.
 * @property {boolean} [isNumber]
 */

/** @type {<Row>(name: string, key: (row: Row) => number | null) => Column<Row>} */
const numberColumn = (name, key) => ({
  name,
  key,
  isNumber: true,
  cell: (row) => {
    const value = key(row);
    return value !== null && grouped(value);
  },
});

/**
 * `sort` is a column's name, after a `-` for descending order.
 * @type {<Row>(columns: Column<Row>[], rows: Row[], sort: string) => Row[]}
 */
function sorted(columns, rows, sort) {
  const key = columns.find((column) => column.name === sort.replace(/^-/, ""))?.key;
  if (!key) return rows;
  const direction = sort.startsWith("-") ? -1 : 1;
  return [...rows].sort((one, other) => {
    const [a, b] = [key(one) ?? "", key(other) ?? ""];
    if (a === "" || b === "") return Number(a === "") - Number(b === "");
    return direction * (typeof a === "string" ? a.localeCompare(String(b)) : a - Number(b));
  });
}

/** @type {<Row>(column: Column<Row>, sort: string) => HTMLElement} */
function columnHead({ name, key, isNumber }, sort) {
  const order = { [name]: "ascending", [`-${name}`]: "descending" }[sort];
  const next = order === "descending" || (!order && !isNumber) ? name : `-${name}`;
  const label = key ? element("button", { id: `sort-${name.replaceAll(" ", "-")}`, "data-sort": next }, name) : name;
  return element("th", { scope: "col", class: isNumber ? "number" : "", ...(order && { "aria-sort": order }) }, label);
}

/** @type {<Row>(label: string, columns: Column<Row>[], rows: Row[], sort?: string) => HTMLElement} */
function table(label, columns, rows, sort = "") {
  const head = element("tr", {}, columns.map((column) => columnHead(column, sort)));
  const body = sorted(columns, rows, sort).map((row) => {
    const cells = columns.map(({ cell, isNumber }, index) =>
      index ? element("td", isNumber ? { class: "number" } : {}, cell(row)) : element("th", { scope: "row" }, cell(row)),
    );
    return element("tr", {}, cells);
  });
  const whole = element("table", { "aria-label": label }, element("thead", {}, head), element("tbody", {}, body));
  return element("div", { class: "card scroller" }, whole);
}
