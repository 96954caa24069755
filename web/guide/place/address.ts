// A place in the guide, and its address: #monsters?search=slime&sort=-HP&party=2, or #item/108.

export type Options = Readonly<Record<string, string | undefined>>;

export interface Place {
  /** The kind of page, such as `item`. */
  readonly view: string;
  /** Which one of that kind, or "". */
  readonly id: string;
  /** What the reader has chosen on it, such as the search and the order. */
  readonly options: Options;
}

export function placeAt(address: string): Place {
  const [, view = "", id = "", query] = /^#?([^/?]*)\/?([^?]*)\??(.*)/.exec(address) ?? [];
  return { view, id, options: Object.fromEntries(new URLSearchParams(query)) };
}

/** An option that is empty is left out. */
export function addressOf({ view, id, options }: Place): string {
  const chosen = Object.entries(options).flatMap(([key, value]) => (value ? [[key, value]] : []));
  return `#${view}${id && `/${id}`}${chosen.length > 0 ? `?${new URLSearchParams(chosen)}` : ""}`;
}

/** The number in `text`, brought within the bounds; `undefined` if there is none. */
export function numberWithin(text: string | undefined, least: number, most: number): number | undefined {
  const number = Number.parseInt(text ?? "", 10);
  return Number.isNaN(number) ? undefined : Math.min(Math.max(number, least), most);
}
