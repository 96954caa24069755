// A search's progress, and what it has found.

import { Aside, Notice, Part, counted, grouped } from "../../guide";
import type { Hit } from "../answers";
import { useOpened } from "../context";
import { download } from "../download";
import { FloorList } from "../parts/FloorList";
import type { Search } from "./search";

export function Hits({ search }: { search: Search }) {
  const { state } = useOpened().setup;
  const { form, outline, hits, status } = search;
  if (outline.obstacles.length > 0) return <Notice>No floor has that: {outline.obstacles.join("; ")}.</Notice>;
  return (
    <Part title={`Hits on floor ${form.depth}`}>
      <div class="row progress">
        {status === "running" && <button onClick={() => search.stop()}>Stop</button>}
        {status === "running" && <progress aria-label="Search" max={outline.cases} value={search.searched} />}
        <output>{progress(search)}</output>
        {status !== "running" && hits.length > 0 && (
          <button onClick={() => download("hits.json", `${JSON.stringify(hits, null, 2)}\n`)}>Hits as JSON</button>
        )}
      </div>
      {search.problem && <Notice isError>{search.problem}</Notice>}
      <FloorList
        floors={hits}
        keyOf={({ seed, skip, frame }) => JSON.stringify([form, seed, skip, frame])}
        heading={heading}
        draw={(ask, hit) => ask.hitPicture(form, state, hit)}
      />
    </Part>
  );
}

const heading = ({ seed, burn, frame }: Hit) => (
  <>
    <b>Use up {counted(burn, "draw")}</b> <Aside>{`${seed === null ? "" : `seed ${seed}, `}frame ${frame}`}</Aside>
  </>
);

function progress({ status, hits, searched, outline }: Search): string {
  const [found, all] = [counted(hits.length, "hit"), counted(outline.cases, "floor")];
  if (status === "enough") return `Finished: the first ${found}.`;
  if (status === "finished") return `Finished: ${found} in ${all}.`;
  return `${status === "running" ? "Searching" : "Stopped"}: ${found} in ${grouped(searched)} of ${all}.`;
}
