// The form of a search for a floor. The address keeps what was typed.

import { useRef, useState } from "preact/hooks";

import { Fold, Notice, Remark, Title, addressOf, usePlace } from "../../guide";
import { isPending, useAnswer, useOpened, useWorkbench } from "../context";
import { messageOf } from "../engine";
import { Draws } from "../parts/Draws";
import { useSlot, useSource } from "../parts/played";
import { Wanted } from "../parts/Wanted";
import { Hits } from "./Hits";
import { Search, type SearchForm, USUAL_FORM, playedFor } from "./search";

const FIELDS = ["depth", "wanted", "seeds", "skips", "frames", "members", "spells", "limit"] as const;

export function SeedsView() {
  const workbench = useWorkbench();
  const { setup, built, engine, guide } = useOpened();
  const journey = usePlace();
  const [outcome, settled] = [useRef<HTMLDivElement>(null), useRef<Promise<boolean>>(null)];
  const [problem, setProblem] = useState<string>();
  const { source = "load", select } = useSource<"load" | "seeds">(
    ["state", "save"],
    [
      ["load", "each seed that a save can have"],
      ["seeds", "these seeds"],
    ],
    "start",
  );
  const save = source === "save" ? setup.save : undefined;
  const { slot, saved, select: slotSelect } = useSlot(save);
  const seed = useAnswer(`seed ${slot}`, async (ask) => save && slot && (await ask.saved(save, slot)).game.seed);
  const now = useAnswer(`floor of ${source}`, async (ask) => source === "state" && setup.state && ask.now(setup.state));
  const floor = now.value ? now.value.now.floor : null;
  const usual = { ...USUAL_FORM, depth: `${floor ? floor + 1 : (guide?.first_floor ?? USUAL_FORM.depth)}` };

  function typed(): SearchForm {
    const { options } = journey.place;
    const filled = Object.fromEntries(FIELDS.flatMap((name) => (options[name] ? [[name, options[name]]] : [])));
    // All the first hits would otherwise be of the first few seeds.
    const fewest = options.fewest ? options.fewest !== "0" : source === "load";
    return { ...usual, ...filled, start: source as SearchForm["start"], slot, fewest };
  }

  async function start(event: Event) {
    event.preventDefault();
    workbench.setSearch(undefined);
    setProblem(undefined);
    if ((await settled.current) === false) return;
    journey.adjust({ show: "", rows: "" });
    const [form, played] = [typed(), playedFor(typed(), setup)];
    try {
      workbench.setSearch(Search.start(built, played, form, await engine.ask.outlineSearch(form, played)));
    } catch (error) {
      setProblem(messageOf(error));
    }
    // On a phone the form fills the screen.
    outcome.current?.scrollIntoView({ block: "nearest" });
  }

  const field = (name: (typeof FIELDS)[number], label: string, hint = usual[name]) => (
    <label>
      {label}
      <input
        name={name}
        value={journey.place.options[name] ?? ""}
        placeholder={hint}
        autocomplete="off"
        onInput={(event) => journey.adjust({ [name]: event.currentTarget.value })}
      />
    </label>
  );

  const form = typed();
  const inFile = playedFor(form, setup) && "as in the file";
  return (
    <>
      <Title>Search for a floor</Title>
      <Remark>
        This finds how many of the game's random numbers, called draws, have to be used up for a floor to have what you
        want. It is for tool-assisted runs, since nobody can count out draws or frames by hand. For steps to follow with
        a pad, use <a href={addressOf({ view: "play", id: "", options: { wanted: form.wanted } })}>Play</a>.
      </Remark>
      <Fold title="Draws, frames and seeds">
        <Draws />
      </Fold>
      <form class="card" onSubmit={start}>
        <div class="fields">
          <Wanted settled={settled} />
          {field("depth", "Floor")}
          {select("Starting from")}
          {slotSelect}
          {source === "seeds" && field("seeds", "Seeds (150 is power-on)")}
          {field("skips", "Draws to try")}
          {field("frames", "Frames, of 0-31", (source === "state" && inFile) || "0")}
          {field("members", "Party, by name or id", inFile || "0")}
          {field("spells", "Spells that are known", inFile || "none")}
          {field("limit", "Hits to find")}
        </div>
        {seed.value !== undefined && (
          <Remark>Your save's seed is {seed.value}. Draws count from the moment at which it is loaded.</Remark>
        )}
        {source === "load" && (
          <Remark>
            A hit holds only for a save with its seed. Drop your battery save (.srm) here, to search from yours.
          </Remark>
        )}
        <div class="row">
          {/* The usual floor and slot are still to come from the user's file. */}
          <button class="primary" disabled={isPending(now) || isPending(saved)}>
            Search
          </button>
          {!inFile && (
            <label>
              <input
                type="checkbox"
                checked={form.fewest}
                onChange={() => journey.adjust({ fewest: form.fewest ? "0" : "1" })}
              />
              Only the first hit of each seed
            </label>
          )}
        </div>
      </form>
      <div class="outcome" ref={outcome}>
        {problem && <Notice isError>{problem}</Notice>}
        {workbench.search && <Hits search={workbench.search} />}
      </div>
    </>
  );
}
