// The guide's page, with the sections that need the library.

import { useLayoutEffect } from "preact/hooks";

import { Page, type Tools, useRedraw } from "../guide";
import type { Summary } from "./answers";
import { BattleView } from "./battle/BattleView";
import { LevelCurve } from "./battle/LevelCurve";
import { Finding } from "./browse/Finding";
import { RowView } from "./browse/RowView";
import { TableView } from "./browse/TableView";
import { TileSheets } from "./browse/TileSheets";
import { SiteContext, useWorkbench } from "./context";
import { FileView } from "./file/FileView";
import { MapPicture } from "./parts/MapPicture";
import { MonsterFile } from "./parts/MonsterFile";
import { PlayView } from "./play/PlayView";
import { SeedsView } from "./seeds/SeedsView";
import type { Refusal, Workbench } from "./workbench";

import "./site.css";

function toolsFor(summary?: Summary): Tools {
  const file = { name: "file", title: "File", View: FileView };
  if (!summary) return { sections: [file] };
  const { is_lufia2, is_snes, tables } = summary;
  // Lufia II has its guide, so these come under its File tab.
  const titled = (title: string) => (is_lufia2 ? { tab: "file" } : { title });
  const browsing = [
    { name: "tables", ...titled("Tables"), View: TableView },
    { name: "row", tab: is_lufia2 ? "file" : "tables", View: RowView },
  ];
  const sections: Tools["sections"] = [file, ...(tables.length > 0 ? browsing : [])];
  if (is_snes && !is_lufia2 && tables.length > 0) sections.push({ name: "tiles", title: "Tiles", View: TileSheets });
  if (is_snes) sections.push({ name: "locate", ...titled("Find"), View: Finding });
  if (!is_lufia2) return { sections };
  sections.push(
    { name: "play", title: "Play", View: PlayView },
    { name: "battle", title: "Battles", View: BattleView },
    { name: "find", title: "Seeds", View: SeedsView },
  );
  return { sections, MapPicture, MonsterFile, LevelCurve };
}

export function Site({ workbench }: { workbench: Workbench }) {
  const redraw = useRedraw();
  workbench.onChange = redraw;
  useDrops(workbench);
  const { opened } = workbench;
  return (
    <SiteContext.Provider value={{ workbench }}>
      <Page guide={opened?.guide ?? null} tools={toolsFor(opened?.summary)} />
      <Status />
    </SiteContext.Provider>
  );
}

/** A file can be dropped anywhere. A dump that is dropped on the `Picker` for changes is taken for a hack. */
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
      workbench.give(dropped, slot === "changes" ? slot : "anywhere");
    });
  }, [workbench]);
}

function Status() {
  const workbench = useWorkbench();
  return (
    <div class="status">
      <div class="activity">
        <p role="status">{workbench.activity}</p>
        {workbench.activity && <button onClick={() => workbench.abandon()}>Cancel</button>}
      </div>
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
