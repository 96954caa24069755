// Finding a table in a cartridge that nobody has mapped. The address keeps what was typed.

import { Fold, Part, Remark, Title, counted, usePlace } from "../../guide";
import type { Found } from "../answers";
import { useJob, useOpened, useWorkbench } from "../context";
import { download, stem } from "../download";
import { Notices, Select } from "../parts/fields";
import { Working } from "../parts/Working";

const HITS_SHOWN = 20;
/** By the name of the command line's flag: what it is called here, what to type, and an example. */
const WAYS: Record<string, [string, string, string]> = {
  rows: [
    "a few rows of numbers",
    "Paste headings and a few rows, as from a wiki or a sheet.",
    "hp,gold\n12,30\n340,250\n75,90",
  ],
  values: ["numbers of one row", "Type numbers that lie close together.", "102, 227, 105"],
  column: ["one column", "Type one number of each of some rows in turn.", "1000, 20, 20000"],
  text: ["words", "Type words that the game shows, in any alphabet whose letters are in order.", "slime"],
  bytes: ["bytes", "Type hex bytes, with ?? for any.", "a9 ?? 8d"],
  pointers: ["lists of pointers", "There is nothing to type. The longest lists come first.", ""],
  "pointers-to": ["the pointers to a place", "Type an address or a file offset.", "$C1:2000"],
};

export function Finding() {
  const journey = usePlace();
  const { by: named = "", typed = "" } = journey.place.options;
  const by = Object.hasOwn(WAYS, named) ? named : "rows";
  const [, instruction, example] = WAYS[by] ?? [];
  const [job, start] = useJob<Found>(
    "find",
    `${by} ${typed}`,
    async (ask, show) => show(await ask.find(by, typed)),
    false,
  );
  return (
    <div class="narrow">
      <Title>Find a table</Title>
      <Remark>
        Tell romdelve a little of a table. It works out where the cartridge keeps it, and writes a spec that reads it.
      </Remark>
      <div class="card">
        <div class="fields">
          <Select
            label="Search by"
            name="by"
            value={by}
            choices={Object.entries(WAYS).map(([way, [text]]) => [way, text])}
            onChange={(by) => journey.adjust({ by, typed: "" })}
          />
          <label class="whole">
            {instruction}
            {example && (
              <textarea
                name="typed"
                rows={by === "rows" ? 6 : 1}
                placeholder={example}
                value={typed}
                spellcheck={false}
                onInput={(event) => journey.adjust({ typed: event.currentTarget.value })}
              />
            )}
          </label>
        </div>
        <div class="row">
          <button class="primary" onClick={start}>
            Find
          </button>
        </div>
      </div>
      <Working job={job} restart={start} doing="Searching…">
        {({ hits, total, remarks }) => (
          <Part title={total === 0 ? "Nothing was found" : `${counted(total, "hit")}, the likeliest first`}>
            <Notices texts={remarks} />
            {hits.slice(0, HITS_SHOWN).map((hit, index) => (
              <Fold name={`hit ${index}`} title={hit.address} note={hit.facts} startsOpen={index === 0}>
                <Spec {...hit} />
              </Fold>
            ))}
          </Part>
        )}
      </Working>
    </div>
  );
}

function Spec({ spec, characters }: Found["hits"][number]) {
  const [workbench, { setup, summary }] = [useWorkbench(), useOpened()];
  const name = `${stem(setup.dump.name)}.yaml`;
  const files = [new File([spec], name), ...(characters ? [new File([characters], "game.tbl")] : [])];
  return (
    <>
      <pre>{spec}</pre>
      <div class="row">
        {summary.tables.length === 0 && (
          <button onClick={() => workbench.give(files, "changes")}>Browse this table</button>
        )}
        <button onClick={() => download(name, spec)}>Download the spec</button>
        {characters && <button onClick={() => download("game.tbl", characters)}>Download its character table</button>}
      </div>
    </>
  );
}
