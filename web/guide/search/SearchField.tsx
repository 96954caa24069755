// The field that searches everything. It is on every page, and `/` goes to it.

import { useRef } from "preact/hooks";

import { usePlace } from "../context";
import { useKeys } from "../parts/keys";
import { addressOf } from "../place/address";
import { rewind } from "../place/scroll_state";

export function SearchField() {
  const journey = usePlace();
  const field = useRef<HTMLInputElement>(null);
  const isSearching = journey.place.view === "search";
  useKeys({
    "/": () => {
      field.current?.focus();
      field.current?.select();
    },
  });

  function search(search: string) {
    if (journey.place.view !== "search") return journey.go(addressOf({ view: "search", id: "", options: { search } }));
    journey.adjust({ search });
    rewind();
  }

  function onKeyDown(event: KeyboardEvent) {
    const best = isSearching ? document.querySelector<HTMLElement>(".results a") : null;
    if (!["Enter", "ArrowDown", "Escape"].includes(event.key)) return;
    event.preventDefault();
    field.current?.blur();
    if (event.key === "Enter") best?.click();
    if (event.key === "ArrowDown") best?.focus();
  }

  return (
    <input
      ref={field}
      id="search"
      type="search"
      aria-label="Search everything"
      placeholder="Search everything"
      autocomplete="off"
      autocapitalize="off"
      spellcheck={false}
      value={(isSearching && journey.place.options.search) || ""}
      onInput={(event) => search(event.currentTarget.value)}
      onKeyDown={onKeyDown}
    />
  );
}
