// What the file is, and what can be made of it.

import { useEffect, useRef } from "preact/hooks";

import { Card, Facts, Notice, Part, Remark, Tag, Title, grouped } from "../../guide";
import type { Verification } from "../answers";
import { useWorkbench } from "../context";
import { Picker } from "../parts/Picker";
import { Changes } from "./Changes";
import { Tables } from "./Tables";

export function FileView() {
  const workbench = useWorkbench();
  const { opened, earlier } = workbench;
  if (!opened) return <Welcome />;
  const { setup, summary, guideProblem } = opened;
  return (
    <div class="narrow">
      <Title>{setup.dump.name}</Title>
      <Asking />
      <Card>
        <Verdict of={summary.original} notes={summary.cleaning} />
      </Card>
      {guideProblem && <Notice isError>There is no guide: {guideProblem}</Notice>}
      <Picker slot="dump" label="Open another dump">
        <button onClick={() => workbench.close()}>Close and forget</button>
        {earlier && <button onClick={() => workbench.reopen(() => earlier)}>Undo the last change</button>}
      </Picker>
      <Part title="Patches and edits">
        <Changes />
      </Part>
      <Part title="Tables">
        {summary.tables.length > 0 ? (
          <Tables />
        ) : (
          <p>
            romdelve does not know this game's tables. Drop a spec that describes them, or{" "}
            <a href="#locate">find them</a>.
          </p>
        )}
      </Part>
    </div>
  );
}

function Welcome() {
  const workbench = useWorkbench();
  return (
    <div class="narrow welcome">
      <Title>Look inside Lufia II</Title>
      <p>
        Drop your own dump of the game, or of a hack, on this page. It may have a copier header, and be in a zip or 7z
        archive.
      </p>
      <Asking />
      <Picker slot="dump" label="Choose a dump" isPrimary>
        <button onClick={() => workbench.openDemo()}>Try the demo</button>
      </Picker>
      <ul>
        <li>Read a guide to every monster, item, spell and place, with the Ancient Cave's exact odds.</li>
        <li>Give a save state, see your floor of the cave, and get steps to the floor that you want next.</li>
        <li>See your party's chance against any foe, and the commands that win.</li>
        <li>Apply a patch, an Archipelago seed, your own edits or a whole project, and see what they change.</li>
        <li>Browse and download the tables of any SNES game, or find them if nobody has yet.</li>
      </ul>
      <Remark>
        Nothing is sent anywhere. This browser reads your files, and keeps them until you close the game. The demo is an
        invented cartridge. romdelve is free software; see its <a href="licences.txt">licences</a>.
      </Remark>
    </div>
  );
}

function Asking() {
  const workbench = useWorkbench();
  const card = useRef<HTMLDivElement>(null);
  const { question } = workbench;
  useEffect(() => card.current?.focus(), [question]);
  if (!question) return null;
  return (
    <div class="card question" ref={card} tabIndex={-1}>
      <h3>{question.title}</h3>
      {question.verification && <Verdict of={question.verification} />}
      {question.remark && <p>{question.remark}</p>}
      <div class="row">
        {question.choices.map(({ label, setup }, index) => (
          <button
            class={index === 0 ? "primary" : ""}
            onClick={() => (setup ? workbench.reopen(() => setup) : workbench.close(true))}
          >
            {label}
          </button>
        ))}
        <button onClick={() => workbench.cancel()}>Cancel</button>
      </div>
    </div>
  );
}

const hex = (value: number) => `$${value.toString(16).toUpperCase().padStart(4, "0")}`;

function Verdict({ of, notes = [] }: { of: Verification; notes?: string[] }) {
  const { checksum: sum, status } = of;
  const checksum =
    sum && (sum.stored === sum.computed ? "right" : `${hex(sum.stored)}, but should be ${hex(sum.computed)}`);
  return (
    <Facts
      facts={[
        ["Game", of.name],
        ["Verdict", <Tag tone={status === "verified" ? "good" : "warm"}>{status}</Tag>],
        ["Why", status !== "verified" && of.message],
        ["Title", of.title],
        ["Size", `${grouped(of.size)} bytes`],
        ["Mapping", of.mapping],
        ["MD5", <code>{of.md5}</code>],
        ["SHA-1", of.sha1 && <code>{of.sha1}</code>],
        ["Checksum", checksum],
        ["To read it", notes.length > 0 && `romdelve ${notes.join(", and ")}`],
      ]}
    />
  );
}
