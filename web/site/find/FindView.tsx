// The form of a search for a floor. The address keeps what was typed.

import { useRef } from "preact/hooks";

import { Remark, Title, usePlace } from "../../guide";
import { useOpened, useWorkbench } from "../context";
import { Wanted } from "../parts/Wanted";
import { Hits } from "./Hits";
import { Search, type SearchForm } from "./search";

const USUAL = {
  depth: "1",
  wanted: "",
  start: "load",
  seeds: "150",
  skips: "0-9999",
  frames: "",
  members: "",
  spells: "",
  limit: "50",
};

export function FindView() {
  const workbench = useWorkbench();
  const { setup, engine, guide } = useOpened();
  const journey = usePlace();
  const outcome = useRef<HTMLDivElement>(null);
  const usual = { ...USUAL, depth: `${guide?.first_floor ?? USUAL.depth}` };

  function typed(): SearchForm {
    const { fewest, ...options } = journey.place.options;
    const filled = Object.entries(options).filter(([name, text]) => name in usual && text);
    const form = { ...usual, ...Object.fromEntries(filled) };
    const start = form.start === "seeds" || (form.start === "state" && setup.state) ? form.start : "load";
    return { ...form, start, fewest: Boolean(fewest) };
  }

  function start(event: Event) {
    event.preventDefault();
    const form = typed();
    journey.adjust({ show: "" });
    void workbench.run("Starting the search…", async () => {
      const outline = await engine.ask.outlineSearch(form, setup.state);
      workbench.search?.stop();
      workbench.search = new Search(setup, form, outline, () => workbench.onChange());
      // On a phone the form fills the screen.
      outcome.current?.scrollIntoView({ block: "nearest" });
    });
  }

  const field = (name: keyof typeof USUAL, label: string, hint = usual[name]) => (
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
  const fromState = form.start === "state" && "as in the state";
  return (
    <>
      <Title>Search for a floor</Title>
      <Remark>
        A floor of the Ancient Cave follows from the game's random numbers. This finds how many of them, called draws,
        have to be used up before you take the stairs, so that the floor has what you want.
      </Remark>
      <form class="card" onSubmit={start}>
        <div class="fields">
          <Wanted list={form.wanted} onChange={(wanted) => journey.adjust({ wanted })} />
          {field("depth", "Floor")}
          <label>
            Starting from
            <select
              name="start"
              value={form.start}
              onChange={(it) => journey.adjust({ start: it.currentTarget.value })}
            >
              <option value="load">loading any save</option>
              <option value="seeds">these seeds</option>
              {setup.state && <option value="state">my save state</option>}
            </select>
          </label>
          {form.start === "seeds" && field("seeds", "Seeds (150 is power-on)")}
          {field("skips", "Draws to try")}
          {field("frames", "Frames, of 0-31", fromState || "0")}
          {field("members", "Party, by name or id", fromState || "0")}
          {field("spells", "Spells that are known", fromState || "none")}
          {field("limit", "Hits to find")}
        </div>
        <div class="row">
          <button class="primary">Search</button>
          <label>
            <input
              type="checkbox"
              checked={form.fewest}
              onChange={() => journey.adjust({ fewest: form.fewest ? "" : "1" })}
            />
            Only the first hit of each seed
          </label>
        </div>
      </form>
      <div class="outcome" ref={outcome}>
        {workbench.search && <Hits search={workbench.search} />}
      </div>
    </>
  );
}
