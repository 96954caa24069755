// The library in a worker, so that the page never waits for it.

import { expose } from "comlink";
import type { Guide } from "../guide";
import type * as answer from "./answers";
import init, * as library from "./generated/engine.js";
import type { SearchForm } from "./find/search";
import { filesOf, rootOf } from "./project";
import type { Change, Given, Setup } from "./setup";

let game: library.Opened;

/** Makes the changes in the command line's order: another image, the patches, a project, and then all edits. */
function open({ dump, changes }: Setup): answer.Summary | answer.Problem[] {
  game = new library.Opened(dump.name, dump.bytes);
  const ofKind = (kind: Change["kind"]) => changes.filter((change) => change.kind === kind);
  for (const image of ofKind("dump")) game.replaceImage(image.name, image.bytes);
  const patches = new library.Patches();
  for (const patch of ofKind("patch")) patches.add(patch.name, patch.bytes, patch.headered, patch.overlaps ?? false);
  const refusal = game.patch(patches);
  if (refusal) return JSON.parse(refusal);
  for (const project of ofKind("project")) {
    const folder = new library.Folder();
    for (const [path, bytes] of filesOf(project.bytes)) folder.add(path, bytes);
    const refusal = game.build(project.name, folder);
    if (refusal) return JSON.parse(refusal);
  }
  if (ofKind("edits").length + ofKind("picture").length > 0) {
    const revision = new library.Revision();
    for (const edits of ofKind("edits")) revision.addEdits(edits.name, edits.bytes);
    for (const picture of ofKind("picture")) revision.addPicture(picture.name, picture.bytes);
    for (const base of ofKind("base")) revision.addBase(base.name, base.bytes);
    const refusal = game.revise(revision);
    if (refusal) return JSON.parse(refusal);
  }
  return JSON.parse(game.summary());
}

function map(id: number, marked: boolean): { png: Uint8Array; leftOut: string[] } {
  const picture = game.map(id, marked);
  const { png, leftOut } = picture;
  picture.free();
  return { png, leftOut };
}

const calls = {
  start: async (module: WebAssembly.Module) => void (await init({ module_or_path: module })),
  checkSize: (size: number) => library.checkSize(size),
  kindOf: ({ name, bytes }: Given) =>
    (rootOf(bytes) === undefined ? library.kindOf(name, bytes) : "project") as answer.FileKind | undefined,
  verify: (file: Given): answer.Verification => JSON.parse(library.verify(file.bytes)),
  demo: (): Setup => ({
    dump: { name: "demo.sfc", bytes: library.demoDump() },
    changes: [],
    state: { name: "demo.ram", bytes: library.demoState() },
  }),

  open,
  guide: (): Guide => JSON.parse(game.guide()),
  guidePage: () => game.guidePage(),
  tables: (table: string | undefined, ending: string): answer.TableFiles => JSON.parse(game.tables(table, ending)),
  differences: (): answer.Differences => JSON.parse(game.differences()),
  diff: () => game.diff(),
  result: (ending: string, headered: boolean) => game.result(ending, headered),
  map,

  now: (state: Given): { now: answer.Now; warnings: string[] } => JSON.parse(game.now(state.bytes)),
  nowPicture: (state: Given) => game.nowPicture(state.bytes),
  next: (state: Given, wanted: string, bushes: number): answer.Next =>
    JSON.parse(game.next(state.bytes, wanted, bushes)),
  nextPicture: (state: Given, index: number) => game.nextPicture(state.bytes, index),

  outlineSearch: (form: SearchForm, state?: Given): answer.SearchOutline =>
    JSON.parse(game.outlineSearch(JSON.stringify(form), state?.bytes)),
  searchPart: (form: SearchForm, state: Given | undefined, index: number, outline: answer.SearchOutline) => {
    const { cases_per_part, hits_per_part } = outline;
    const part = game.searchPart(JSON.stringify(form), state?.bytes, index, cases_per_part, hits_per_part);
    return JSON.parse(part) as answer.SearchPart | null;
  },
  hitPicture: (form: SearchForm, state: Given | undefined, hit: answer.Hit) =>
    game.hitPicture(JSON.stringify(form), state?.bytes, hit.seed, hit.skip, hit.frame),
};

export type Calls = typeof calls;

expose(calls);
