// The site's state: the game that is open, and what is being done to it.

import { type Guide, addressOf, placeAt } from "../guide";
import type { Identity, Problem, Summary } from "./answers";
import { type Ask, Engine, Stopped, messageOf } from "./engine";
import { zipFolder } from "./folder";
import type { Job } from "./job";
import { recall, remember } from "./kept";
import { type Question, aboutClosing, aboutDump, aboutPatch, namesOf } from "./questions";
import { Search } from "./seeds/search";
import { type Change, type Given, type Setup, isPlayed, withChange } from "./setup";

export interface Opened {
  setup: Setup;
  /** The same with its changes as one image, so that another worker need not make them again. */
  built: Setup;
  /** For what is answered in a moment. */
  engine: Engine;
  /** What takes longer, by its slot. */
  jobs: Map<string, Job<unknown>>;
  summary: Summary;
  guide: Guide | null;
  /** Why a Lufia II has no guide. */
  guideProblem?: string;
}

/** Where files were given. A dump that is given among the changes is a hack of the open game. */
export type Slot = "dump" | "changes" | "state" | "anywhere";

/** Files that cannot be applied as they were given. */
export class Refusal extends Error {
  constructor(
    readonly setup: Setup,
    readonly problems: Problem[],
  ) {
    const alone = " If it is meant to do that, download the image after each patch, and open it as the dump.";
    super(problems.map(({ message, ask }) => `${message}${ask === "alone" ? alone : ""}`).join("\n"));
  }
}

const NOT_KEPT =
  "This browser could not keep your files, perhaps for lack of room. They are open, but a reload will close them.";

type Sorted = Given & Identity;

export class Workbench {
  opened?: Opened;
  /** What was open before the last change. */
  earlier?: Setup;
  question?: Question;
  search?: Search;
  activity?: string;
  problem?: string;
  /** Set while `problem` is about files that change the game, so that the user can answer it. */
  refusal?: Refusal;
  onChange = () => {};

  private queue = Promise.resolve();
  /** That of the present activity. */
  private engine = new Engine();

  /** Does one thing after another. What fails shows its message, and leaves the open game as it was. */
  run(activity: string, work: () => Promise<void>): Promise<void> {
    this.queue = this.queue.then(async () => {
      [this.activity, this.problem, this.refusal, this.engine] = [activity, undefined, undefined, new Engine()];
      this.onChange();
      await work().catch((error) => {
        if (!(error instanceof Stopped)) this.problem = messageOf(error);
        if (error instanceof Refusal) this.refusal = error;
      });
      this.abandon();
      this.activity = undefined;
      this.onChange();
    });
    return this.queue;
  }

  /** Ends the present activity. */
  abandon(): void {
    if (this.engine !== this.opened?.engine) this.engine.stop();
  }

  /** Makes something of the open game, such as a download. */
  make(activity: string, work: (ask: Ask) => Promise<void>): void {
    void this.run(activity, () => work((this.engine = new Engine(this.opened?.built)).ask));
  }

  dismiss(): void {
    [this.problem, this.refusal] = [undefined, undefined];
    this.onChange();
  }

  /** Tries a refused setup again, with what the user has said about the patch that was refused. */
  answer({ setup, problems }: Refusal, said: Pick<Change, "headered" | "overlaps">): void {
    const changes = setup.changes.map((it) => (problems[0]?.files.includes(it.name) ? { ...it, ...said } : it));
    this.retry({ ...setup, changes });
  }

  /** Tries it again with the image that its edits were exported from. */
  async giveBase({ setup }: Refusal, file: File): Promise<void> {
    const base: Change = { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()), kind: "base" };
    this.retry({ ...setup, changes: withChange(setup.changes, base) });
  }

  /** Opens it without the files that were refused, so that they cannot lock their user out of a kept setup. */
  leaveOut({ setup, problems }: Refusal): void {
    const refused = problems.flatMap((problem) => problem.files);
    // A file within an archive is named after that.
    const isRefused = ({ name }: Change) => refused.some((file) => file === name || file?.startsWith(`${name}/`));
    this.retry({ ...setup, changes: setup.changes.filter((change) => !isRefused(change)) });
  }

  private retry(setup: Setup): void {
    void this.reopen(() => setup).then(() => show("file"));
  }

  cancel(): void {
    this.question = undefined;
    this.onChange();
  }

  resume(): Promise<void> {
    return this.run("Opening…", async () => {
      const [setup, found] = [await recall("setup"), await recall("search")];
      if (!setup) return;
      await this.open(setup);
      if (found) this.setSearch(Search.from(found));
    });
  }

  /** Takes a search in place of the last. It is kept through a reload as far as it has come. */
  setSearch(search?: Search): void {
    this.search?.stop();
    this.search = search;
    const report = () => {
      this.onChange();
      if (this.search === search) void remember("search", search?.findings);
    };
    if (search) search.onChange = report;
    report();
  }

  openDemo(): void {
    void this.run("Opening the demo…", async () => {
      // The start page shows while kept files are still being opened.
      if (!this.opened) await this.open(await this.engine.ask.demo());
    });
  }

  /** Opens the game again with another setup, which is made when the activities before it are done. */
  reopen(next: (current?: Setup) => Setup | undefined): Promise<void> {
    return this.run("Opening…", async () => {
      const setup = next(this.opened?.setup);
      if (setup) await this.open(setup);
    });
  }

  close(isSure = false): void {
    void this.run("Closing…", async () => {
      this.question = isSure ? undefined : aboutClosing(this.opened?.setup);
      if (!this.question) await this.replace(undefined);
    });
  }

  give(files: (File | FileSystemDirectoryEntry)[], slot: Slot): void {
    if (files.length === 0) return;
    void this.run(`Reading ${namesOf(files)}…`, async () => {
      const sorted: Sorted[] = [];
      for (const given of files) {
        const file = given instanceof File ? given : await zipFolder(given);
        const reading = naming(given, this.read(file));
        sorted.push(await (given === file ? reading : folderOnly(given, reading)));
      }
      await this.take(sorted, slot);
    });
  }

  private async read(file: File): Promise<Sorted> {
    await this.engine.ask.checkSize(file.size);
    const given = { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
    return { ...given, ...(await this.engine.ask.kindOf(given)) };
  }

  private async take(files: Sorted[], slot: Slot): Promise<void> {
    const current = this.opened?.setup;
    const dump = slot !== "changes" && files.find((file) => file.kind === "dump");
    let setup = dump ? { dump: { name: dump.name, bytes: dump.bytes }, changes: [] } : current;
    const told = files.map(({ name, noun }) => `${name} is ${noun}`).join(", and ");
    if (!setup) throw new Error(`${told}. Open your dump of the game first, and then add ${namesOf(files)}.`);
    for (const { kind, name, bytes } of files.filter((file) => file !== dump)) {
      if (isPlayed(kind)) setup = { ...setup, [kind]: { name, bytes } };
      else setup = { ...setup, changes: withChange(setup.changes, { name, bytes, kind }) };
    }

    const verification = dump && (await naming(dump, this.engine.ask.verify(dump)));
    this.question = verification ? aboutDump(setup, verification, current) : aboutPatch(setup, current);
    if (this.question) return show("file");
    const played = files.filter((file) => isPlayed(file.kind));
    if (this.opened && setup.changes === current?.changes) await this.takePlayed(this.opened, setup, played);
    else await this.open(setup);
    await this.showResultOf(files);
  }

  /** A state, a save or a battle file needs no new guide. */
  private async takePlayed(opened: Opened, setup: Setup, files: Sorted[]): Promise<void> {
    for (const file of files) {
      if (!opened.summary.is_lufia2)
        throw new Error(`${file.name} is ${file.noun}, and only Lufia II's are read here.`);
      if (file.kind === "state") await naming(file, opened.engine.ask.now(file));
      if (file.kind === "save") await naming(file, opened.engine.ask.saved(file));
    }
    await this.replace({ ...opened, setup, jobs: new Map() });
  }

  private async showResultOf(files: Sorted[]): Promise<void> {
    if (!this.opened) return;
    const { setup, summary, guide, engine } = this.opened;
    const played = files.findLast((file) => isPlayed(file.kind));
    if (played && guide) {
      const outline = played.kind === "state" && (await engine.ask.outlineBattle({ state: played }).catch(() => {}));
      const isForBattles = played.kind === "battle" || (outline && outline.is_at_menu) || isAt("battle");
      if (isAt("find") && !isForBattles) show("find", { start: played.kind });
      else show(isForBattles ? "battle" : "play", { from: played.kind });
    } else if (!guide && summary.tables.length > 0 && !summary.changed) show("tables");
    else if (setup.changes.length > 0 || !guide) show("file");
  }

  private async open(setup: Setup): Promise<void> {
    const { engine } = this;
    const summary = await engine.ask.open(setup);
    if (Array.isArray(summary)) throw new Refusal(setup, summary);
    const changes = setup.changes.filter(({ kind }) => kind === "spec" || kind === "characters");
    if (summary.changed) changes.push({ name: "the changed image", bytes: await engine.ask.image(), kind: "dump" });
    const opened: Opened = {
      setup,
      built: { dump: setup.dump, changes },
      engine,
      jobs: new Map(),
      summary,
      guide: null,
    };
    if (summary.is_lufia2) {
      opened.guide = await engine.ask.guide().catch((error) => {
        if (error instanceof Stopped) throw error;
        opened.guideProblem = messageOf(error);
        return null;
      });
    }
    await this.replace(opened);
  }

  private async replace(opened: Opened | undefined): Promise<void> {
    if (opened?.engine !== this.opened?.engine) this.opened?.engine.stop();
    this.opened?.jobs.forEach((job) => job.stop());
    this.earlier = opened && this.opened?.setup;
    [this.opened, this.question] = [opened, undefined];
    this.setSearch(undefined);
    if (!(await remember("setup", opened?.setup))) this.problem = NOT_KEPT;
  }
}

const isAt = (section: string) => location.hash.startsWith(`#${section}`);

/** Goes to a section with these options. If the reader is there already, the other options stay. */
function show(section: string, options: Record<string, string> = {}): void {
  if (isAt(section) && Object.keys(options).length === 0) return;
  const kept = isAt(section) ? placeAt(location.hash).options : {};
  location.hash = addressOf({ view: section, id: "", options: { ...kept, ...options } });
}

/** Puts a file's name before the error that reading it gives. */
function naming<T>({ name }: { name: string }, reading: Promise<T>): Promise<T> {
  return reading.catch((cause) => {
    throw cause instanceof Stopped ? cause : new Error(`${name}: ${messageOf(cause)}`, { cause });
  });
}

/** A folder is read as a zip, but its user has given none, and should not be told of one. */
async function folderOnly({ name }: { name: string }, reading: Promise<Sorted>): Promise<Sorted> {
  const sorted = await reading.catch((cause) => (cause instanceof Stopped ? Promise.reject(cause) : undefined));
  if (sorted?.kind === "project" || sorted?.kind === "edits") return sorted;
  throw new Error(`${name} is a folder, but neither a project nor one of tables alone. Drop the files in it.`);
}
