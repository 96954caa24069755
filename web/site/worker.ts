// The library in a worker, so that the page never waits for it.

import { expose } from "comlink";
import type { Guide } from "../guide";
import type * as answer from "./answers";
import type { Fighters } from "./battle/fighters";
import init, * as library from "./generated/engine.js";
import type { SearchForm } from "./seeds/search";
import type { Change, Given, Setup } from "./setup";

export interface Progress {
  done: number;
  all: number;
}

let game: library.Opened;

// The module calls this while it works.
Object.assign(globalThis, { reportProgress: (done: number, all: number) => postMessage({ progress: { done, all } }) });

/** Makes the changes in the command line's order: a spec, another image, the patches, a project, and then all edits. */
function open({ dump, changes }: Setup): answer.Summary | answer.Problem[] {
  game = new library.Opened(dump.name, dump.bytes);
  const ofKind = (...kinds: Change["kind"][]) => changes.filter((change) => kinds.includes(change.kind));

  function describe({ name, bytes }: Given) {
    const spec = new library.Described(bytes);
    for (const table of ofKind("characters")) spec.add(table.name, table.bytes);
    return game.describe(name, spec);
  }
  function patch() {
    const patches = new library.Patches();
    for (const it of ofKind("patch")) patches.add(it.name, it.bytes, it.headered, it.overlaps ?? false);
    return game.patch(patches);
  }
  function revise() {
    const revision = new library.Revision();
    for (const edits of ofKind("edits", "workbook")) revision.addEdits(edits.name, edits.bytes);
    for (const picture of ofKind("picture")) revision.addPicture(picture.name, picture.bytes);
    for (const base of ofKind("base")) revision.addBase(base.name, base.bytes);
    return game.revise(revision);
  }

  const steps = [
    ...ofKind("spec").map((spec) => () => describe(spec)),
    ...ofKind("dump").map((image) => () => game.replaceImage(image.name, image.bytes)),
    ...(ofKind("patch").length > 0 ? [patch] : []),
    ...ofKind("project").map((project) => () => game.build(project.name, project.bytes)),
    ...(ofKind("edits", "workbook", "picture").length > 0 ? [revise] : []),
  ];
  for (const step of steps) {
    const refusal = step();
    if (refusal) return JSON.parse(refusal);
  }
  return JSON.parse(game.summary());
}

/** Copies what is needed of an object in the module's memory, and frees that. */
function taken<Held extends { free(): void }, Copy>(held: Held, copy: (held: Held) => Copy): Copy {
  const copied = copy(held);
  held.free();
  return copied;
}

const filesOf = (made: library.Files): answer.Files =>
  taken(made, ({ files, warnings }) => ({
    files: files.map((file) => taken(file, ({ name, bytes }) => ({ name, bytes }))),
    warnings,
  }));

const fighters = ({ file, state, save, slot, against }: Fighters) =>
  new library.Fighters(file?.bytes, state?.bytes, save?.bytes, slot, against);

const calls = {
  start: async (module: WebAssembly.Module) => void (await init({ module_or_path: module })),
  checkSize: (size: number) => library.checkSize(size),
  kindOf: ({ name, bytes }: Given): answer.Identity => JSON.parse(library.kindOf(name, bytes)),
  verify: (file: Given): answer.Verification => JSON.parse(library.verify(file.bytes)),
  demo: (): Setup => ({
    dump: { name: "demo.sfc", bytes: library.demoDump() },
    changes: [],
    state: { name: "demo.ram", bytes: library.demoState(), isBuiltIn: true },
  }),

  open,
  image: () => game.image(),
  guide: (): Guide => JSON.parse(game.guide()),
  guidePage: () => game.guidePage(),
  tables: (table: string | undefined, ending: string) => filesOf(game.tables(table, ending)),
  pictures: (monster?: number) => filesOf(game.pictures(monster)),
  differences: (): answer.Differences => JSON.parse(game.differences()),
  diff: () => game.diff(),
  result: (ending: string, headered: boolean) => game.result(ending, headered),
  resultMd5: (headered: boolean) => game.resultMd5(headered),
  map: (id: number, marked: boolean) => taken(game.map(id, marked), ({ png, leftOut }) => ({ png, leftOut })),

  sheet: (table: string): answer.Sheet => JSON.parse(game.sheet(table)),
  row: (table: string, id: number): answer.RowPage => JSON.parse(game.row(table, id)),
  find: (by: string, typed: string): answer.Found => JSON.parse(game.find(by, typed)),

  now: (state: Given): answer.Whereabouts => JSON.parse(game.now(state.bytes)),
  nowPicture: (state: Given) => game.nowPicture(state.bytes),
  wishes: (typed: string): answer.Understood => JSON.parse(game.wishes(typed)),
  next: (state: Given, wanted: string, bushes: number): answer.Outlook =>
    JSON.parse(game.next(state.bytes, wanted, bushes)),
  nextPicture: (state: Given, index: number) => game.nextPicture(state.bytes, index),
  saved: (save: Given, slot?: number): answer.Saved => JSON.parse(game.saved(save.bytes, slot)),
  arrivals: (save: Given, slot: number, wanted: string): answer.Arrivals =>
    JSON.parse(game.arrivals(save.bytes, slot, wanted)),

  outlineSearch: (form: SearchForm, played?: Given): answer.SearchOutline =>
    JSON.parse(game.outlineSearch(JSON.stringify(form), played?.bytes)),
  searchPart: (form: SearchForm, played: Given | undefined, index: number, outline: answer.SearchOutline) => {
    const { cases_per_part, hits_per_part } = outline;
    const part = game.searchPart(JSON.stringify(form), played?.bytes, index, cases_per_part, hits_per_part);
    return JSON.parse(part) as answer.SearchPart | null;
  },
  hitPicture: (form: SearchForm, played: Given | undefined, hit: answer.Hit) =>
    game.hitPicture(JSON.stringify(form), played?.bytes, hit.seed, hit.skip, hit.frame),

  battleChoices: (): answer.BattleChoices => JSON.parse(game.battleChoices()),
  outlineBattle: (who: Fighters): answer.BattleOutline => JSON.parse(game.outlineBattle(fighters(who))),
  battleOdds: (who: Fighters, runs: number): answer.Odds => JSON.parse(game.battleOdds(fighters(who), runs)),
  battlePlan: (who: Fighters, goal: string): answer.BattlePlan => JSON.parse(game.battlePlan(fighters(who), goal)),
  battleCurve: (who: Fighters, runs: number): answer.Curve => JSON.parse(game.battleCurve(fighters(who), runs)),
};

export type Calls = typeof calls;

expose(calls);
