// The reader's way through the guide. Only this file touches the browser's history.
//
// Each thing that is kept has one home:
// - The place (the page, its search and its order) is the address of an entry in the history, and is written at once.
// - The scroll state (scroll and focus) belongs to that entry. It is noted when the entry leaves the screen.
// - The party's size and the folds belong to the reader, so Back does not undo them.

import { type Options, type Place, addressOf, numberWithin, placeAt } from "./address";
import { recall, store } from "./memory";
import { AT_THE_TOP, type ScrollState, currentScrollState, takeScrollState } from "./scroll_state";

export const LARGEST_PARTY = 4;

export class Journey {
  place: Place = placeAt("");
  /** Called when there is something new to show. */
  onChange = () => {};

  private readonly memory = recall();
  /** The key of the history's current entry. */
  private key = "";
  /** The entry that is on the screen. It lags behind the current one until that has been drawn. */
  private onScreen?: { key: string; place: Place };
  /** The scroll state to take once the current entry has been drawn. */
  private due?: ScrollState;

  /** Follows the address bar, Back, Forward and the page's links from now on. */
  constructor() {
    history.scrollRestoration = "manual";
    addEventListener("popstate", () => this.arrive());
    addEventListener("click", (event) => this.followLink(event));
    // A phone may discard a hidden page without telling it.
    document.addEventListener("visibilitychange", () => this.save());
    addEventListener("pagehide", () => this.save());
    this.arrive();
  }

  get party(): number {
    return this.memory.party ?? 1;
  }

  /** Goes to an address, as a new entry in the history. */
  go(address: string, scrollState = AT_THE_TOP, replacesEntry = false): void {
    this.leave();
    const place = placeAt(address);
    const isNew = !replacesEntry && addressOf(place) !== addressOf(this.place);
    if (isNew) this.key = newKey();
    this.due = scrollState;
    this.write(place, isNew ? "pushState" : "replaceState");
  }

  /** Goes to a page like this one, such as the next floor, and keeps the options and the part being read. */
  step(view: string, id: string, replacesEntry = false): void {
    const address = addressOf({ view, id, options: this.place.options });
    this.go(address, this.due ?? currentScrollState(), replacesEntry);
  }

  /** Goes back to where a kind of page was last seen, or to its top if the reader is there now. */
  resume(view: string): void {
    this.go(this.latest(view), view === this.place.view ? AT_THE_TOP : this.memory.latest[view]?.scrollState);
  }

  /** Changes the current entry's options, without adding to the history. */
  adjust(options: Options): void {
    this.write({ ...this.place, options: { ...this.place.options, ...options } });
  }

  setParty(party: number): void {
    this.memory.party = party;
    this.write(this.place);
  }

  isOpen(fold: string): boolean | undefined {
    return this.memory.folds[fold];
  }

  setOpen(fold: string, isOpen: boolean): void {
    this.memory.folds[fold] = isOpen;
    this.onChange();
  }

  /** The address at which a kind of page was last seen. */
  latest(view: string): string {
    return view === this.place.view ? addressOf(this.place) : (this.memory.latest[view]?.address ?? `#${view}`);
  }

  /** Makes a kind of page open afresh. */
  forget(view: string): void {
    delete this.memory.latest[view];
  }

  /** To be called after each drawing, with whether it shows the current place or only something that stands in for it. */
  drawn(showsPlace: boolean): void {
    this.onScreen = showsPlace ? { key: this.key, place: this.place } : undefined;
    if (showsPlace && this.due) {
      takeScrollState(this.due);
      this.due = undefined;
    }
  }

  /** Takes up the entry that the browser has moved to. One without a key has just been typed in, or is a bookmark. */
  private arrive(): void {
    this.leave();
    const key: string | undefined = history.state?.key;
    const { view, id, options } = placeAt(location.hash);
    const { party, floor, ...rest } = options;
    const named = numberWithin(party, 1, LARGEST_PARTY);
    this.memory.party = key ? (this.memory.party ?? named) : (named ?? this.memory.party);
    // The first release's addresses also named the floor to return to.
    const lastFloor = numberWithin(floor, 1, Infinity);
    if (lastFloor) this.memory.latest.floor = { address: `#floor/${lastFloor}` };
    this.key = key ?? newKey();
    this.due = this.memory.scrollStates[this.key] ?? AT_THE_TOP;
    this.write({ view, id, options: rest });
  }

  private leave(): void {
    if (!this.onScreen) return;
    const { key, place } = this.onScreen;
    const scrollState = currentScrollState();
    this.memory.scrollStates[key] = scrollState;
    this.memory.latest[place.view] = { address: addressOf(place), scrollState };
  }

  private write(place: Place, method: "pushState" | "replaceState" = "replaceState"): void {
    this.place = place;
    this.onChange();
    const party = this.party > 1 ? `${this.party}` : "";
    const address = addressOf({ ...place, options: { ...place.options, party } });
    history[method]({ key: this.key }, "", address === "#" ? undefined : address);
  }

  private save(): void {
    this.leave();
    store(this.memory);
  }

  private followLink(event: MouseEvent): void {
    const link = event.target instanceof Element ? event.target.closest<HTMLElement>("a[href^='#']") : null;
    const opensElsewhere = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
    if (!link || opensElsewhere || event.defaultPrevented) return;
    event.preventDefault();
    if (link.dataset.resumes) this.resume(link.dataset.resumes);
    else this.go(link.getAttribute("href") ?? "");
  }
}

const newKey = () => `entry ${Math.random()}`;
