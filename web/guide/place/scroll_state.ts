// How the reader is looking at a page: how far down, and with the keyboard's focus where.

export interface ScrollState {
  /** The `data-part` at the top of the window. Measuring from it holds even if what is above it changes in length. */
  part?: string;
  /** The pixels scrolled past the top of that part, or of the page. */
  offset: number;
  /** A selector for what has the focus. */
  focus?: string;
}

export const AT_THE_TOP: ScrollState = { offset: 0 };

const parts = () => [...document.querySelectorAll<HTMLElement>("[data-part]")];

/** How far the top of `element` has gone under the bars that stick to the top of the window. */
function scrolledPast(element: Element): number {
  const bars = Number.parseFloat(getComputedStyle(document.documentElement).scrollPaddingTop) || 0;
  return Math.round(bars - element.getBoundingClientRect().top);
}

export function currentScrollState(): ScrollState {
  const part = scrollY > 0 ? parts().findLast((it) => scrolledPast(it) >= 0) : undefined;
  const link = document.activeElement?.closest("main a")?.getAttribute("href");
  return {
    part: part?.dataset.part,
    offset: part ? scrolledPast(part) : scrollY,
    focus: link ? `main a[href="${CSS.escape(link)}"]` : undefined,
  };
}

export function takeScrollState({ part: name, offset, focus }: ScrollState): void {
  const part = parts().find((it) => it.dataset.part === name);
  // A part may be shorter than it was, or missing, as on another floor. The reader then starts at its top.
  if (part) scrollBy(0, (offset <= part.offsetHeight ? offset : 0) - scrolledPast(part));
  else scrollTo(0, name ? 0 : offset);

  // A control that led here, such as the search field, keeps the focus.
  if (document.activeElement?.matches("input, select, button, summary")) return;
  const target = (focus && document.querySelector<HTMLElement>(focus)) || document.querySelector("h1");
  target?.focus({ preventScroll: true });
}

/** Scrolls back to the top of the part that holds `element`, or else of the page, if the reader is past it. */
export function rewind(element?: Element): void {
  const start = element?.closest("[data-part]") ?? document.querySelector("h1");
  if (start) scrollBy(0, -Math.max(scrolledPast(start), 0));
}
