// The player's own files: which of them a page starts from, and which slot of a battery save.

import { Aside, usePlace } from "../../guide";
import { useAnswer, useOpened } from "../context";
import type { Given, Played } from "../setup";
import { Select } from "./fields";
import { Picker } from "./Picker";

const NOUNS = { state: "my save state", save: "my battery save", battle: "my battle file" };

/** What the address's `option` names, or else the first of these `kinds` that has been given, or else the first of the `others`. */
export function useSource<Other extends string = never>(
  kinds: Played[],
  others: [Other, string][] = [],
  option = "from",
) {
  const [{ setup }, journey] = [useOpened(), usePlace()];
  const given = kinds.filter((kind) => setup[kind]).map((kind): [Played | Other, string] => [kind, NOUNS[kind]]);
  const choices = [...given, ...others];
  const [source] = choices.find(([value]) => value === journey.place.options[option]) ?? choices[0] ?? [];
  const select = (label: string) =>
    source &&
    choices.length > 1 && (
      <Select
        label={label}
        name={option}
        value={source}
        choices={choices}
        onChange={(chosen) => journey.adjust({ [option]: chosen })}
      />
    );
  return { source, select };
}

/** The slot that the address names, or else the one that was used last. */
export function useSlot(save: Given | undefined) {
  const journey = usePlace();
  const saved = useAnswer(`saved ${Boolean(save)}`, async (ask) => save && ask.saved(save));
  const { slots = [], game } = saved.value ?? {};
  const slot = slots.find((slot) => `${slot}` === journey.place.options.slot) ?? game?.slot;
  const select = slot && slots.length > 1 && (
    <Select
      label="Slot"
      name="slot"
      value={slot}
      choices={slots.map((slot) => [slot, `${slot}`])}
      onChange={(slot) => journey.adjust({ slot })}
    />
  );
  return { slot, saved, select };
}

export function PlayedPicker({ kinds, invitation }: { kinds: Played[]; invitation: string }) {
  const { setup } = useOpened();
  const names = kinds.flatMap((kind) => setup[kind]?.name ?? []).join(", ");
  return (
    <Picker slot="state" label={names ? "Choose another file" : "Choose a file"} isPrimary={!names}>
      <Aside>{names || invitation}</Aside>
    </Picker>
  );
}
