// The guide's page, with the sections that need the library.

import { useLayoutEffect, useReducer } from "preact/hooks";

import { Page, type Tools } from "../guide";
import { SiteContext, useWorkbench } from "./context";
import { FileView } from "./file/FileView";
import { FindView } from "./find/FindView";
import { MapPicture } from "./parts/MapPicture";
import { PlayView } from "./play/PlayView";
import type { Refusal, Workbench } from "./workbench";

import "./site.css";

const FILE = { name: "file", title: "File", View: FileView };
const ANY_GAME: Tools = { sections: [FILE] };
const LUFIA_2: Tools = {
  sections: [FILE, { name: "play", title: "Play", View: PlayView }, { name: "find", title: "Seeds", View: FindView }],
  MapPicture,
};

export function Site({ workbench }: { workbench: Workbench }) {
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  workbench.onChange = redraw;
  useDrops(workbench);
  const { opened } = workbench;
  return (
    <SiteContext.Provider value={{ workbench }}>
      <Page guide={opened?.guide ?? null} tools={opened?.summary.is_lufia2 ? LUFIA_2 : ANY_GAME} />
      <Status />
    </SiteContext.Provider>
  );
}

/** A file can be dropped anywhere. On a `Picker` for changes or for a state, it is taken for that. */
function useDrops(workbench: Workbench) {
  useLayoutEffect(() => {
    const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files");
    const light = (isOn: boolean) => document.body.classList.toggle("dropping", isOn);
    addEventListener("dragover", (event) => {
      if (!hasFiles(event)) return;
      event.preventDefault();
      light(true);
    });
    addEventListener("dragleave", () => light(false));
    addEventListener("drop", (event) => {
      if (!hasFiles(event)) return;
      event.preventDefault();
      light(false);
      const slot = event.target instanceof Element && event.target.closest<HTMLElement>("[data-slot]")?.dataset.slot;
      const dropped = [...(event.dataTransfer?.items ?? [])].flatMap<File | FileSystemDirectoryEntry>((item) => {
        const entry = item.webkitGetAsEntry();
        return entry?.isDirectory ? (entry as FileSystemDirectoryEntry) : (item.getAsFile() ?? []);
      });
      workbench.give(dropped, slot === "changes" || slot === "state" ? slot : "anywhere");
    });
  }, [workbench]);
}

function Status() {
  const workbench = useWorkbench();
  return (
    <div class="status">
      <p role="status">{workbench.activity}</p>
      {workbench.problem && (
        <div class="notice bad">
          <span role="alert">{workbench.problem}</span>
          {workbench.refusal && <WaysOut refusal={workbench.refusal} />}
          {workbench.refusal && !workbench.opened && <LeaveOut refusal={workbench.refusal} />}
          <button onClick={() => workbench.dismiss()}>Dismiss</button>
        </div>
      )}
    </div>
  );
}

/** What the user can say about a refused file, as with the command line's flags. */
function WaysOut({ refusal }: { refusal: Refusal }) {
  const workbench = useWorkbench();
  const asks = (ask: string) => refusal.problems.every((problem) => problem.ask === ask);
  if (asks("header")) {
    return (
      <>
        <button onClick={() => workbench.answer(refusal, { headered: true })}>It is for a copier header</button>
        <button onClick={() => workbench.answer(refusal, { headered: false })}>It is for no header</button>
      </>
    );
  }
  if (asks("base")) {
    const give = ({ currentTarget: { files } }: { currentTarget: HTMLInputElement }) =>
      files?.[0] && workbench.giveBase(refusal, files[0]);
    return (
      <label class="button">
        Choose that image
        <input type="file" onChange={give} />
      </label>
    );
  }
  if (!refusal.problems.some((problem) => problem.ask === "overlap")) return null;
  return <button onClick={() => workbench.answer(refusal, { overlaps: true })}>It is an add-on: put it on top</button>;
}

function LeaveOut({ refusal }: { refusal: Refusal }) {
  const workbench = useWorkbench();
  return <button onClick={() => workbench.leaveOut(refusal)}>Open the game without it</button>;
}
