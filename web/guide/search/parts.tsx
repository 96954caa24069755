// Showing what a search found, and why.

import { usePlace } from "../context";
import { Tag } from "../parts/layout";
import { rewind } from "../place/scroll_state";
import { type Found, type Trait, wordsOf } from "./finder";

/** A field that narrows the page, through the address's `search`. The page goes back to its first results. */
export function Filter({ label, hint = label }: { label: string; hint?: string }) {
  const journey = usePlace();
  function narrow(search: string) {
    journey.adjust({ search });
    rewind();
  }
  return (
    <input
      id="filter"
      type="search"
      aria-label={label}
      placeholder={hint}
      autocomplete="off"
      autocapitalize="off"
      spellcheck={false}
      value={journey.place.options.search ?? ""}
      onInput={(event) => narrow(event.currentTarget.value)}
      onKeyDown={(event) => event.key === "Enter" && event.currentTarget.blur()}
    />
  );
}

/** `text`, with the words of the address's `search` marked. */
export function Marked({ text }: { text: string }) {
  const words = wordsOf(usePlace().place.options.search ?? "");
  if (words.length === 0) return <>{text}</>;
  const anyWord = words.map((word) => [...word].join("[^\\p{L}\\p{N}]?")).join("|");
  const pieces = text.split(new RegExp(`(${anyWord})`, "iu"));
  return <>{pieces.map((piece, index) => (index % 2 === 1 ? <mark>{piece}</mark> : piece))}</>;
}

export const Why = ({ why }: { why: Trait[] }) =>
  why.length === 0 ? null : (
    <div class="why">
      {why.map((trait) => (
        <Tag>
          <Marked text={trait.join(" ")} />
        </Tag>
      ))}
    </div>
  );

/** What to say before the count of a search's results. */
export function verdict({ matches, isGuess }: Found<unknown>, search: string): string {
  if (isGuess) return `Nothing is spelt “${search}”, so these are the nearest. `;
  return search && matches.length === 0 ? `Nothing matches “${search}”. Try fewer letters, or one word. ` : "";
}
