// The field for what a floor should have. The library reads what is typed, and only what it understands is kept.

import type { RefObject } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";

import { Notice, usePlace } from "../../guide";
import type { Understood } from "../answers";
import { useAnswer, useOpened } from "../context";
import { messageOf } from "../engine";
import { Chips } from "./fields";

interface Props {
  label?: string;
  hint?: string;
  /** The address keeps the library's terms under this option, with commas between them. */
  option?: string;
  /** It is given whether what was last typed is understood, for a form that has to wait for that. */
  settled?: RefObject<Promise<boolean> | null>;
}

export function Wanted(props: Props) {
  const { label = "What the floor should have", hint = "a blue chest, an Iris treasure, or a name" } = props;
  const { option = "wanted", settled } = props;
  const [{ guide, engine }, journey, input] = [useOpened(), usePlace(), useRef<HTMLInputElement>(null)];
  const [misread, setMisread] = useState<Understood>();
  const list = journey.place.options[option] ?? "";
  const kept = useAnswer(`wishes ${list}`, (ask) => ask.wishes(list)).value;
  const suggestions = useMemo(() => {
    const rows = [guide?.items.filter((item) => !item.is_nothing), guide?.spells, guide?.monsters];
    return [...new Set(rows.flatMap((all) => all?.map((row) => row.name) ?? []))].map((it) => <option value={it} />);
  }, [guide]);

  // A term from an address that is not understood stays as it is, so that it can be taken away.
  const wishes = kept?.wishes ?? list.split(",").flatMap((term) => (term ? { term, words: term } : []));
  const distinct = [...new Map(wishes.map(({ term, words }) => [term, words]))];
  const terms = () => (journey.place.options[option] ?? "").split(",").filter(Boolean);
  const set = (terms: string[]) => journey.adjust({ [option]: terms.join(","), show: "", rows: "" });

  /** What is typed again is not wanted twice, unless it is typed so. */
  async function add(typed: string): Promise<boolean> {
    const read: Understood = await engine.ask.wishes(typed).catch((error) => ({ problem: messageOf(error) }));
    setMisread(read.wishes ? undefined : read);
    if (!read.wishes) return false;
    const added = read.wishes.map((wish) => wish.term);
    set([...terms().filter((term) => !added.includes(term)), ...added]);
    if (input.current?.value === typed) input.current.value = "";
    return true;
  }

  function take(typed: string) {
    const outcome = add(typed);
    if (settled) settled.current = outcome;
  }

  function correct(candidate: string) {
    if (!input.current || !misread?.unknown) return;
    // One of several namesakes is given as its term, and then its name in brackets.
    const meant = misread.is_shared ? (candidate.split(" ")[0] ?? "") : candidate;
    const { value } = input.current;
    take((input.current.value = value.includes(misread.unknown) ? value.replace(misread.unknown, () => meant) : meant));
    input.current.focus();
  }

  function chip([term, words]: [string, string]) {
    const count = wishes.filter((wish) => wish.term === term).length;
    return count > 1 ? `${words} (${count})` : words;
  }

  return (
    <div class="wanted">
      <Chips
        texts={distinct.map(chip)}
        remove={(index) => set(wishes.map((wish) => wish.term).filter((term) => term !== distinct[index]?.[0]))}
      >
        <label>
          {label}
          <input
            ref={input}
            name={option}
            list={`${option}-names`}
            placeholder={hint}
            autocomplete="off"
            autocapitalize="off"
            onChange={(event) => take(event.currentTarget.value)}
          />
        </label>
        <datalist id={`${option}-names`}>{suggestions}</datalist>
      </Chips>
      {misread?.problem && <Notice isError>{misread.problem}</Notice>}
      {misread?.candidates && (
        <div class="notice row" role="alert">
          {misread.is_shared ? "Several are" : "Nothing is"} called “{misread.unknown}”. Did you mean
          {misread.candidates.map((candidate) => (
            <button type="button" onClick={() => correct(candidate)}>
              {candidate}
            </button>
          ))}
        </div>
      )}
    </div>
  );
}
