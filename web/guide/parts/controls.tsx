// The controls that several pages share.

import { useState } from "preact/hooks";

import { usePlace } from "../context";
import { numberWithin } from "../place/address";
import { LARGEST_PARTY } from "../place/journey";
import { useKeys } from "./keys";

export function PartySelect() {
  const journey = usePlace();
  return (
    <select
      id="party"
      aria-label="Party size"
      value={journey.party}
      onChange={(event) => journey.setParty(Number(event.currentTarget.value))}
      // Left and Right are for the floor, even just after a party has been chosen.
      onKeyDown={(event) => ["ArrowLeft", "ArrowRight"].includes(event.key) && event.preventDefault()}
    >
      {Array.from({ length: LARGEST_PARTY }, (_, index) => (
        <option value={index + 1}>Party of {index + 1}</option>
      ))}
    </select>
  );
}

/** A choice that is kept in the address, under `option`. The first choice is that of none. */
export function OptionSelect({ option, choices }: { option: string; choices: [value: string, text: string][] }) {
  const journey = usePlace();
  return (
    <select
      id={option}
      aria-label={choices[0]?.[1]}
      value={journey.place.options[option] ?? ""}
      onChange={(event) => journey.adjust({ [option]: event.currentTarget.value })}
    >
      {choices.map(([value, text]) => (
        <option value={value}>{text}</option>
      ))}
    </select>
  );
}

export function OptionCheckbox({ option, label }: { option: string; label: string }) {
  const journey = usePlace();
  const toggle = (isOn: boolean) => journey.adjust({ [option]: isOn ? "1" : "" });
  return (
    <label>
      <input
        id={option}
        type="checkbox"
        checked={Boolean(journey.place.options[option])}
        onChange={(event) => toggle(event.currentTarget.checked)}
      />
      {label}
    </label>
  );
}

export interface FloorChoice {
  first: number;
  last: number;
  /** The floor to show. */
  floor: number;
  /** Shows a floor on the way to another, without writing the address: browsers limit how often that may change. */
  pass(floor: number | undefined): void;
  /** Stops on a floor. A correction replaces the floor that was chosen just before. */
  choose(floor: number, isCorrection?: boolean): void;
}

/** The floor of a page that has one, with the arrow keys that change it. */
export function useFloorChoice(
  first: number,
  last: number,
  chosen: number,
  choose: FloorChoice["choose"],
): FloorChoice {
  const [passing, setPassing] = useState<number>();
  const within = (floor: number) => Math.min(Math.max(floor, first), last);
  const choice: FloorChoice = {
    first,
    last,
    floor: within(passing ?? chosen),
    pass: (floor) => setPassing(floor === undefined ? floor : within(floor)),
    choose(floor, isCorrection) {
      setPassing(undefined);
      choose(within(floor), isCorrection);
    },
  };
  const stepBy = (step: number) => (event: KeyboardEvent) =>
    (event.repeat ? choice.pass : choice.choose)(choice.floor + step);
  const stop = () => passing !== undefined && choice.choose(passing);
  useKeys({ ArrowLeft: stepBy(-1), ArrowRight: stepBy(1) });
  useKeys({ ArrowLeft: stop, ArrowRight: stop }, "keyup");
  return choice;
}

export function FloorControls({ first, last, floor, pass, choose }: FloorChoice) {
  const [typed, setTyped] = useState<{ text: string; hasMoved: boolean }>();

  /** The page follows each digit, and the whole number is one step in the history. */
  function type(text: string) {
    const wanted = numberWithin(text, first, last);
    const hasMoved = typed?.hasMoved ?? false;
    if (wanted !== undefined) choose(wanted, hasMoved);
    setTyped({ text, hasMoved: hasMoved || (wanted !== undefined && wanted !== floor) });
  }

  return (
    <>
      <button aria-label="Previous floor" aria-disabled={floor === first} onClick={() => choose(floor - 1)}>
        ‹
      </button>
      <input
        id="floor"
        aria-label="Floor"
        inputMode="numeric"
        autocomplete="off"
        value={typed?.text ?? floor}
        onFocus={(event) => event.currentTarget.select()}
        onClick={(event) => event.currentTarget.select()}
        onInput={(event) => type(event.currentTarget.value)}
        onBlur={() => setTyped(undefined)}
        onKeyDown={(event) => ["Enter", "Escape"].includes(event.key) && event.currentTarget.blur()}
      />
      <button aria-label="Next floor" aria-disabled={floor === last} onClick={() => choose(floor + 1)}>
        ›
      </button>
      <input
        id="slider"
        type="range"
        aria-label="Floor, as a slider"
        min={first}
        max={last}
        value={floor}
        onInput={(event) => pass(event.currentTarget.valueAsNumber)}
        onChange={(event) => choose(event.currentTarget.valueAsNumber)}
      />
    </>
  );
}
