// The blocks that pages are laid out with.

import type { ComponentChild, ComponentChildren } from "preact";

import { usePlace } from "../context";

interface Parent {
  children?: ComponentChildren;
}

/** A page's one title. It names the browser's tab, and gets the focus when the reader arrives. */
export const Title = ({ children }: Parent) => <h1 tabIndex={-1}>{children}</h1>;

export const Remark = ({ children }: Parent) => <p class="aside">{children}</p>;

export const Aside = ({ children }: Parent) => <span class="aside">{children}</span>;

export const Card = ({ children }: Parent) => <div class="card">{children}</div>;

export const Notice = ({ isError, children }: Parent & { isError?: boolean }) => (
  <p class={isError ? "notice bad" : "notice"} role={isError ? "alert" : undefined}>
    {children}
  </p>
);

export const Tag = ({ tone = "", children }: Parent & { tone?: "" | "good" | "bad" | "warm" }) => (
  <span class={`tag ${tone}`}>{children}</span>
);

/** A row of controls that stays at the top of the window. It comes first in a view. */
export const Toolbar = ({ children }: Parent) => <div class="toolbar">{children}</div>;

/** A titled part of a page. The reader's place is kept by the part that is being read. */
export const Part = ({ title, children }: Parent & { title: string }) => (
  <section data-part={title}>
    <h2 tabIndex={-1}>{title}</h2>
    {children}
  </section>
);

/** Buttons that scroll to the `Part`s with these titles. */
export function Jumps({ titles }: { titles: string[] }) {
  function jump(title: string) {
    const part = document.querySelector(`[data-part="${CSS.escape(title)}"]`);
    part?.scrollIntoView();
    part?.querySelector("h2")?.focus({ preventScroll: true });
  }
  return (
    <div class="jumps" role="group" aria-label="Jump to">
      {titles.map((title) => (
        <button key={title} onClick={() => jump(title)}>
          {title}
        </button>
      ))}
    </div>
  );
}

interface FoldProps extends Parent {
  title: string;
  note?: ComponentChildren;
  /** What it is remembered by, if not its title. Folds of one name open and close together on all pages. */
  name?: string;
  startsOpen?: boolean;
}

/** Whether what goes by `name` is unfolded, and what its `summary` does when it is clicked. */
export function useFold(name: string, startsOpen: boolean): [boolean, (event: Event) => void] {
  const journey = usePlace();
  const isOpen = journey.isOpen(name) ?? startsOpen;
  function toggle(event: Event) {
    event.preventDefault();
    journey.setOpen(name, !isOpen);
  }
  return [isOpen, toggle];
}

/** A card that can be folded. Its content is made only while it is open. */
export function Fold({ title, note, name = title, startsOpen = false, children }: FoldProps) {
  const [isOpen, toggle] = useFold(name, startsOpen);
  return (
    <details class="card" open={isOpen} data-part={name}>
      <summary onClick={toggle}>
        <h3>{title}</h3> <Aside>{note}</Aside>
      </summary>
      {isOpen && children}
    </details>
  );
}

export type Fact = [label: string, value: ComponentChildren];

export const hasValue = ([, value]: Fact) => [value].flat().some(Boolean);

/** Labelled values, one to a line, or as `large` figures side by side. Those that are empty are left out. */
export const Facts = ({ facts, large }: { facts: Fact[]; large?: boolean }) => (
  <dl class={large ? "stats" : "facts"}>
    {facts.filter(hasValue).map(([label, value]) => (
      <div>
        <dt>{label}</dt>
        <dd>{value}</dd>
      </div>
    ))}
  </dl>
);

export const commas = (parts: ComponentChild[]): ComponentChild[] =>
  parts.flatMap((part, index) => (index > 0 ? [", ", part] : [part]));

export const lines = (parts: ComponentChild[]): ComponentChild[] => parts.map((part) => <div>{part}</div>);

/** Whether the window is wide enough for long folds to start open. */
export const hasRoom = (): boolean => matchMedia("(min-width: 46rem)").matches;
