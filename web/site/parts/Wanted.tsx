// The field for what a floor should have. The library reads the terms; this only suggests them.

import { useMemo } from "preact/hooks";

import type { Guide, Ref } from "../../guide";
import { useOpened } from "../context";

const PLAIN_TERMS = ["blue", "iris", "providence", "healing-tile", "unreachable-stairs"];

function suggestions(guide: Guide | null): string[] {
  const terms = (kind: string, rows: Ref[] = []) =>
    rows.filter((row) => row.name.trim()).map((row) => `${kind}:${row.name}`);
  const named = [terms("item", guide?.items), terms("spell", guide?.spells), terms("monster", guide?.monsters)];
  return [...new Set([...PLAIN_TERMS, ...named.flat()])];
}

/** `list` has commas between its terms. */
export function Wanted({ list, onChange }: { list: string; onChange: (list: string) => void }) {
  const { guide } = useOpened();
  const known = useMemo(() => suggestions(guide), [guide]);
  const options = useMemo(() => known.map((term) => <option value={term} />), [known]);
  const terms = list.split(",").filter(Boolean);

  /** A name without its kind stands for the one suggestion that has it. */
  function completed(typed: string): string {
    const fitting = known.filter((term) => term.toLowerCase().split(":").at(-1) === typed.toLowerCase());
    return fitting.length === 1 ? (fitting[0] ?? typed) : typed;
  }

  function add(input: HTMLInputElement) {
    const typed = input.value.split(",").map((term) => term.trim());
    input.value = "";
    onChange([...terms, ...typed.filter(Boolean).map(completed)].join(","));
  }

  return (
    <div class="wanted">
      <label>
        What the floor should have
        <input
          name="wanted"
          list="terms"
          placeholder="blue, iris, or a name"
          autocomplete="off"
          autocapitalize="off"
          onChange={(event) => add(event.currentTarget)}
        />
      </label>
      <datalist id="terms">{options}</datalist>
      <div class="row terms">
        {terms.map((term, index) => (
          <button
            type="button"
            aria-label={`Remove ${term}`}
            onClick={() => onChange(terms.toSpliced(index, 1).join(","))}
          >
            {term} ×
          </button>
        ))}
      </div>
    </div>
  );
}
