// A search's progress, and what it has found.

import { Aside, Notice, Part, counted, grouped } from "../../guide";
import type { Hit } from "../answers";
import { useOpened } from "../context";
import { downloadJson } from "../download";
import { FloorList } from "../parts/FloorList";
import { type Findings, type Search, type SearchForm, playedFor } from "./search";

export function Hits({ search }: { search: Search }) {
  const { form, outline, hits, status, searched, problem } = search.findings;
  const played = playedFor(form, useOpened().setup);
  if (outline.obstacles.length > 0) return <Notice>No floor has that: {outline.obstacles.join("; ")}.</Notice>;
  return (
    <Part title={`Hits on floor ${form.depth}`}>
      <div class="row progress">
        {status === "running" && <button onClick={() => search.stop()}>Stop</button>}
        {status === "running" && <progress aria-label="Search" max={outline.cases} value={searched} />}
        <output>{progress(search.findings)}</output>
        {status !== "running" && hits.length > 0 && (
          <button onClick={() => downloadJson("hits.json", hits)}>Hits as JSON</button>
        )}
      </div>
      {outline.warning && <Notice>{outline.warning}</Notice>}
      {problem && <Notice isError>{problem}</Notice>}
      <FloorList
        floors={hits}
        keyOf={({ seed, skip, frame }) => JSON.stringify([form, seed, skip, frame])}
        heading={(hit) => heading(hit, form.start)}
        draw={(ask, hit) => ask.hitPicture(form, played, hit)}
      />
    </Part>
  );
}

function heading({ seed, burn, frame }: Hit, start: SearchForm["start"]) {
  const since = {
    state: "your state",
    save: "loading",
    load: `loading a save with seed ${seed}`,
    seeds: `seed ${seed}`,
  };
  return (
    <>
      <b>{counted(burn, "draw")}</b> <Aside>{`after ${since[start]}, if the floor loads on frame ${frame}`}</Aside>
    </>
  );
}

function progress({ status, hits, searched, outline }: Findings): string {
  const [found, all] = [counted(hits.length, "hit"), counted(outline.cases, "floor")];
  if (status === "enough") return `Finished: the first ${found}.`;
  if (status === "finished") return `Finished: ${found} in ${all}.`;
  return `${status === "running" ? "Searching" : "Stopped"}: ${found} in ${grouped(searched)} of ${all}.`;
}
