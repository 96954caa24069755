// @ts-check
// Where the reader is. The address holds all of it, as in #monsters?search=slime&sort=-HP&floor=12&party=2.

/**
 * @typedef {{view: string, id: number, floor: number, party: number, search: string, sort: string, inCave: boolean}} Place
 * @typedef {(place: Place) => Part[]} View
 * @typedef {{section: string, build?: View, hint?: string, hasParty?: boolean}} Route One without `build` is in the templates.
 */

/** @type {Map<string, Route>} */
const ROUTES = new Map(
  Object.entries({
    floor: { section: "floor", build: floorView, hasParty: true },
    monsters: { section: "monsters", build: bestiary, hint: "Name, weakness or drop" },
    monster: { section: "monsters", build: monsterView, hasParty: true },
    items: { section: "items", build: itemList, hint: "Name, kind, wearer or monster" },
    item: { section: "items", build: itemView },
    spells: { section: "spells", build: spellList, hint: "Name, effect or learner" },
    spell: { section: "spells", build: spellView },
    depth: { section: "depth" },
    ...(document.getElementById("changes-view") && { changes: { section: "changes" } }),
  }),
);
const GUIDE_TITLE = document.title;

/** @type {(id: string) => HTMLInputElement} */
const control = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/** @type {(text: string | null | undefined, last: number, otherwise: number) => number} */
function fromOneTo(text, last, otherwise) {
  const number = Number.parseInt(text ?? "", 10);
  return Number.isNaN(number) ? otherwise : Math.min(Math.max(number, 1), last);
}

/** @type {(text: string | null | undefined, otherwise: number) => number} */
const floorIn = (text, otherwise) => Math.max(fromOneTo(text, guide.last_floor, otherwise), guide.first_floor);

/**
 * A link need not name the floor and the party: they carry over.
 * @type {(earlier: {floor: number, party: number}) => Place}
 */
function placeInAddress(earlier) {
  const [path, query] = location.hash.slice(1).split("?");
  const [name, id] = path.split("/");
  const options = new URLSearchParams(query);
  const view = ROUTES.has(name) ? name : "floor";
  return {
    view,
    id: Number(id),
    floor: floorIn(view === "floor" ? id : options.get("floor"), earlier.floor),
    party: fromOneTo(options.get("party"), monsterFloors.length, earlier.party),
    search: options.get("search") ?? "",
    sort: options.get("sort") ?? "",
    inCave: options.has("cave"),
  };
}

/** @type {(place: Place) => string} */
function addressOf({ view, id, floor, party, search, sort, inCave }) {
  const options = { search, sort, cave: inCave ? "1" : "", floor: view === "floor" ? "" : `${floor}`, party: `${party}` };
  const query = new URLSearchParams(Object.entries(options).filter(([, value]) => value));
  const number = view === "floor" ? floor : id;
  return `#${view}${Number.isNaN(number) ? "" : `/${number}`}?${query}`;
}

let here = placeInAddress({ floor: guide.first_floor, party: 1 });
let pendingAddress = 0;

/** @type {(route: Route) => void} */
function showControls(route) {
  control("floor-controls").hidden = here.view !== "floor";
  control("party-controls").hidden = !route.hasParty;
  control("search-controls").hidden = !route.hint;
  control("search").placeholder = route.hint ?? "";
  control("in-cave").checked = here.inCave;
  for (const [id, value] of Object.entries({ floor: here.floor, slider: here.floor, party: here.party, search: here.search })) {
    // Setting a field to what it holds would move its caret.
    if (control(id).value !== `${value}`) control(id).value = `${value}`;
  }
  for (const tab of document.querySelectorAll("nav a")) {
    tab.ariaCurrent = tab.getAttribute("href") === `#${route.section}` ? "page" : null;
  }
}

/** @type {() => HTMLElement | null} */
const shownTitle = () => document.querySelector("#view h1, section:not([hidden]) h1");

/** @type {(changes: Partial<Place>) => void} */
function show(changes) {
  here = { ...here, ...changes };
  const route = ROUTES.get(here.view) ?? { section: "" };
  const focused = document.activeElement?.id;
  showControls(route);
  control("view").replaceChildren(element("div", {}, route.build?.(here)));
  for (const section of document.querySelectorAll("section")) section.hidden = section.id !== `${here.view}-view`;
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  document.title = `${shownTitle()?.textContent} · ${GUIDE_TITLE}`;
  control("status").textContent = (document.getElementById("count") ?? shownTitle())?.textContent ?? "";
  // Browsers limit how often the address may change, and a dragged slider would pass that.
  clearTimeout(pendingAddress);
  pendingAddress = setTimeout(keepAddress, 100);
}

function keepAddress() {
  clearTimeout(pendingAddress);
  history.replaceState({ scroll: scrollY }, "", addressOf(here));
}

/** @type {(floor: string | number) => void} */
const goToFloor = (floor) => show({ floor: floorIn(`${floor}`, here.floor) });

addEventListener("hashchange", () => {
  const scroll = history.state?.scroll ?? 0;
  show(placeInAddress(here));
  shownTitle()?.focus({ preventScroll: true });
  scrollTo(0, scroll);
});

addEventListener("click", ({ target }) => {
  if (!(target instanceof Element)) return;
  if (target.closest("a")) keepAddress();
  const sort = target.getAttribute("data-sort");
  if (sort) show({ sort });
});

addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.target instanceof Element && event.target.matches("input, select, .scroller")) return;
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (step && here.view === "floor") {
    goToFloor(here.floor + step);
  } else if (event.key === "/") {
    if (!ROUTES.get(here.view)?.hint) {
      keepAddress();
      history.pushState(null, "", "#monsters");
      show(placeInAddress(here));
    }
    control("search").focus();
  } else {
    return;
  }
  event.preventDefault();
});

control("shallower").onclick = () => goToFloor(here.floor - 1);
control("deeper").onclick = () => goToFloor(here.floor + 1);
control("slider").oninput = () => goToFloor(control("slider").value);
control("floor").oninput = () => control("floor").value && goToFloor(control("floor").value);
control("party").onchange = () => show({ party: Number(control("party").value) });
control("search").oninput = () => show({ search: control("search").value });
control("in-cave").onchange = () => show({ inCave: control("in-cave").checked });
history.scrollRestoration = "manual";
show({});
