// The patches and edits that are applied, what they change, and the files that hold the result.

import { useState } from "preact/hooks";

import { Aside, Card, Facts, Notice, Remark, counted } from "../../guide";
import { useAnswer, useOpened, useWorkbench } from "../context";
import { download, stem } from "../download";
import type { Ask } from "../engine";
import { Answered } from "../parts/Answered";
import { Notices } from "../parts/fields";
import { Picker } from "../parts/Picker";
import { type Change, withChange } from "../setup";

const KINDS = {
  dump: "the image to compare with",
  patch: "patch",
  project: "project",
  edits: "edits",
  workbook: "edits",
  spec: "the spec that describes the game",
  characters: "a spec's character table",
  picture: "a monster's picture",
  base: "the image that edits were exported from",
};

export function Changes() {
  const { setup, summary } = useOpened();
  return (
    <>
      <Picker slot="changes" label="Add a file">
        <Aside>
          An IPS or BPS patch, an Archipelago seed, edited tables or a workbook, a monster's picture, a project's folder
          or zip, a spec, or a hack's image. Your dump itself is never changed.
        </Aside>
      </Picker>
      <ul class="applied">
        {setup.changes.map((change) => (
          <Applied key={change.name} change={change} />
        ))}
      </ul>
      <Notices texts={summary.notes} />
      {summary.changed && <Result />}
      {!summary.changed && setup.changes.some(({ kind }) => kind !== "spec" && kind !== "characters") && (
        <Notice>No byte of the image has changed.</Notice>
      )}
    </>
  );
}

function Applied({ change }: { change: Change }) {
  const workbench = useWorkbench();
  const revise = (revised: (changes: Change[]) => Change[]) =>
    workbench.reopen((setup) => setup && { ...setup, changes: revised(setup.changes) });
  const { ips_patches } = useOpened().summary;
  const headered = Object.hasOwn(ips_patches, change.name) ? ips_patches[change.name] : undefined;
  const flipped = { ...change, headered: !headered };
  function remove() {
    // This button is about to go.
    document.querySelector<HTMLElement>("[data-slot=changes] input")?.focus();
    void revise((all) => all.filter((other) => other.name !== change.name));
  }
  return (
    <li class="card row">
      <span class="name">
        <b>{change.name}</b> <Aside>{KINDS[change.kind]}</Aside>
      </span>
      {headered !== undefined && (
        <label>
          <input type="checkbox" checked={headered} onChange={() => revise((all) => withChange(all, flipped))} />
          IPS made for a copier header
        </label>
      )}
      <button onClick={remove}>Remove</button>
    </li>
  );
}

function Result() {
  const workbench = useWorkbench();
  const { setup, summary, guide } = useOpened();
  const [isHeadered, setHeadered] = useState(false);
  const differences = useAnswer("differences", (ask) => ask.differences());
  const name = `${stem(setup.dump.name)}-${stem(setup.changes.at(-1)?.name ?? "")}`;

  const md5 = useAnswer(`md5 ${isHeadered}`, (ask) => ask.resultMd5(isHeadered));

  const save = (ending: string, make = (ask: Ask): Promise<string | Uint8Array> => ask.result(ending, isHeadered)) =>
    workbench.make(`Making ${name}.${ending}…`, async (ask) => download(`${name}.${ending}`, await make(ask)));

  return (
    <div class="result">
      <Card>
        <h3>The result</h3>
        <Facts
          facts={[
            ["Game", summary.label],
            [isHeadered ? "MD5, with the header" : "MD5", <code>{md5.value}</code>],
          ]}
        />
        <div class="row">
          <button onClick={() => save(summary.file_ending)}>Download the image</button>
          <button onClick={() => save("bps")}>BPS patch</button>
          <button onClick={() => save("ips")}>IPS patch</button>
          {summary.is_snes && (
            <label>
              <input type="checkbox" checked={isHeadered} onChange={() => setHeadered(!isHeadered)} />
              With a copier header
            </label>
          )}
        </div>
        <h3>What has changed</h3>
        <Answered answer={differences}>
          {({ bytes, tables, unreadable }) => (
            <div class="differences">
              <Facts facts={tables.map(({ table, summary }) => [table, summary])} />
              {unreadable.map(({ table, side, problem }) => (
                <Notice>{`${table} is not compared. On the ${side} side: ${problem}`}</Notice>
              ))}
              <Remark>
                {bytes !== null && `The images differ in ${counted(bytes, "byte")}. `}
                Code, tiles and pictures are not compared.
              </Remark>
            </div>
          )}
        </Answered>
        <div class="row">
          {guide?.comparison && (
            <a class="button" href="#changes">
              Read the changes
            </a>
          )}
          <button onClick={() => save("json", (ask) => ask.diff())}>Changes as JSON</button>
        </div>
      </Card>
    </div>
  );
}
