// The site's state: the game that is open, and what is being done to it.

import type { Guide } from "../guide";
import type { FileKind, Problem, Summary, Verification } from "./answers";
import { type Engine, messageOf, startEngine, withEngine } from "./engine";
import type { Search } from "./find/search";
import { recall, remember } from "./kept";
import { zipFolder } from "./project";
import { type Change, type Given, type Setup, withChange } from "./setup";

export interface Opened {
  setup: Setup;
  engine: Engine;
  summary: Summary;
  guide: Guide | null;
  /** Why a Lufia II has no guide. */
  guideProblem?: string;
}

/** Where files were given, which decides what they are taken for. */
export type Slot = "dump" | "changes" | "state" | "anywhere";

/** Patches or edits that cannot be applied as they were given. */
export class Refusal extends Error {
  constructor(
    readonly setup: Setup,
    readonly problems: Problem[],
  ) {
    const alone = " If it is meant to do that, download the image after each patch, and open it as the dump.";
    super(problems.map(({ message, ask }) => `${message}${ask === "alone" ? alone : ""}`).join("\n"));
  }
}

/** Files that wait for the user's word, since they are in doubt or would take the place of others. */
export interface Question {
  title: string;
  /** The verdict on a dump whose hash is not known. */
  verification?: Verification;
  remark?: string;
  choices: { label: string; setup: Setup }[];
}

const NOT_KEPT =
  "This browser could not keep your files, perhaps for lack of room. They are open, but a reload will close them.";

type Sorted = Given & { kind: FileKind };

export class Workbench {
  opened?: Opened;
  /** What was open before the last change. */
  earlier?: Setup;
  question?: Question;
  search?: Search;
  activity?: string;
  problem?: string;
  /** Set while `problem` is about patches or edits, so that the user can answer it. */
  refusal?: Refusal;
  onChange = () => {};

  private queue = Promise.resolve();

  /** Does one job after another. A job that fails shows its message, and leaves the open game as it was. */
  run(activity: string, job: () => Promise<void>): Promise<void> {
    this.queue = this.queue.then(async () => {
      [this.activity, this.problem, this.refusal] = [activity, undefined, undefined];
      this.onChange();
      await job().catch((error) => {
        this.problem = messageOf(error);
        if (error instanceof Refusal) this.refusal = error;
      });
      this.activity = undefined;
      this.onChange();
    });
    return this.queue;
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
    this.retry({ ...setup, changes: setup.changes.filter((change) => !refused.includes(change.name)) });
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
      const setup = await recall();
      if (setup) await this.open(setup);
    });
  }

  openDemo(): void {
    void this.run("Opening the demo…", async () => {
      // The start page shows while kept files are still being opened.
      if (!this.opened) await this.open(await withEngine((ask) => ask.demo()));
    });
  }

  /** Opens the game again with another setup, which is made when the jobs before it are done. */
  reopen(next: (current?: Setup) => Setup | undefined): Promise<void> {
    return this.run("Opening…", async () => {
      const setup = next(this.opened?.setup);
      if (setup) await this.open(setup);
    });
  }

  close(): void {
    void this.run("Closing…", async () => this.replace(undefined));
  }

  give(files: (File | FileSystemDirectoryEntry)[], slot: Slot): void {
    if (files.length === 0) return;
    void this.run(`Reading ${namesOf(files)}…`, () =>
      withEngine(async (ask) => {
        const sorted: Sorted[] = [];
        for (const given of files) {
          const file = given instanceof File ? given : await zipFolder(given);
          sorted.push(await naming(file, this.read(ask, file, given === file ? slot : "anywhere")));
        }
        await this.take(ask, sorted, slot);
      }),
    );
  }

  private async read(ask: Engine["ask"], file: File, slot: Slot): Promise<Sorted> {
    await ask.checkSize(file.size);
    const given = { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
    if (slot === "dump" || slot === "state") return { ...given, kind: slot };
    return { ...given, kind: (await ask.kindOf(given)) ?? this.likeliestKind(given, slot) };
  }

  /** What cannot be told is given to the reader that will best say what is wrong with it. */
  private likeliestKind({ bytes }: Given, slot: Slot): FileKind {
    if (!this.opened) return "dump";
    if (slot === "changes" || !bytes.includes(0)) return "edits";
    return location.hash.startsWith("#play") ? "state" : "dump";
  }

  private async take(ask: Engine["ask"], files: Sorted[], slot: Slot): Promise<void> {
    const current = this.opened?.setup;
    const dump = slot !== "changes" && files.find((file) => file.kind === "dump");
    let setup = dump ? { dump, changes: [] } : current;
    if (!setup) throw new Error(`Open your dump of the game first, and then add ${namesOf(files)}.`);
    for (const { kind, ...file } of files.filter((file) => file !== dump)) {
      if (kind === "state") setup = { ...setup, state: file };
      else setup = { ...setup, changes: withChange(setup.changes, { ...file, kind }) };
    }

    const verification = dump && (await naming(dump, ask.verify(dump)));
    this.question = verification ? aboutDump(setup, verification, current) : aboutPatch(setup, current);
    if (this.question) return show("file");
    if (this.opened && setup.changes === current?.changes) await this.takeState(this.opened, setup);
    else await this.open(setup);
    if (files.some((file) => file.kind === "state")) show("play");
    else if (setup.changes.length > 0 || !this.opened?.guide) show("file");
  }

  /** A new save state needs no new guide. */
  private async takeState(opened: Opened, setup: Setup): Promise<void> {
    if (setup.state) await naming(setup.state, opened.engine.ask.now(setup.state));
    await this.replace({ ...opened, setup });
  }

  private async open(setup: Setup): Promise<void> {
    const engine = await startEngine();
    try {
      const answer = await engine.ask.open(setup);
      if (Array.isArray(answer)) throw new Refusal(setup, answer);
      const opened: Opened = { setup, engine, summary: answer, guide: null };
      if (opened.summary.is_lufia2) {
        await engine.ask.guide().then(
          (guide) => (opened.guide = guide),
          (error) => (opened.guideProblem = messageOf(error)),
        );
      }
      await this.replace(opened);
    } catch (error) {
      engine.stop();
      throw error;
    }
  }

  private async replace(opened: Opened | undefined): Promise<void> {
    if (opened?.engine !== this.opened?.engine) this.opened?.engine.stop();
    this.search?.stop();
    this.earlier = opened && this.opened?.setup;
    [this.opened, this.question, this.search] = [opened, undefined, undefined];
    if (!(await remember(opened?.setup))) this.problem = NOT_KEPT;
  }
}

/** A new dump is opened at once, unless its hash is unknown or the user's changes would go. */
function aboutDump(setup: Setup, verification: Verification, current?: Setup): Question | undefined {
  const [isDoubtful, lost] = [verification.status === "modified", current?.changes ?? []];
  if (!isDoubtful && lost.length === 0) return undefined;
  const choices = [{ label: isDoubtful ? "Read it anyway" : "Open it alone", setup }];
  const changes = setup.changes.reduce(withChange, lost);
  if (lost.length > 0) choices.push({ label: "Open it with my changes", setup: { ...setup, changes } });
  const remark = lost.length > 0 ? `It takes the place of ${current?.dump.name}, and closes ${namesOf(lost)}.` : "";
  return { title: setup.dump.name, verification: isDoubtful ? verification : undefined, remark, choices };
}

/** A second patch may be another hack to try, or an add-on to the first. */
function aboutPatch(setup: Setup, current?: Setup): Question | undefined {
  const patches = setup.changes.filter((change) => change.kind === "patch");
  const old = patches.filter((patch) => current?.changes.includes(patch));
  const wasAdded = patches.length > (current?.changes.filter((change) => change.kind === "patch").length ?? 0);
  if (old.length === 0 || !wasAdded) return undefined;
  const instead = { ...setup, changes: setup.changes.filter((change) => !old.includes(change)) };
  return {
    title: namesOf(patches.filter((patch) => !old.includes(patch))),
    remark: `The game is already patched with ${namesOf(old)}.`,
    choices: [
      { label: "Use it instead", setup: instead },
      { label: "Apply both", setup },
    ],
  };
}

const namesOf = (files: { name: string }[]) => files.map((file) => file.name).join(", ");

function show(section: string): void {
  if (!location.hash.startsWith(`#${section}`)) location.hash = section;
}

/** Puts a file's name before the error that reading it gives. */
function naming<T>({ name }: { name: string }, reading: Promise<T>): Promise<T> {
  return reading.catch((cause) => Promise.reject(new Error(`${name}: ${messageOf(cause)}`, { cause })));
}
