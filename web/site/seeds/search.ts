// Sharing a search's parts out among workers, and putting their hits back in order.

import type { Hit, SearchOutline, SearchPart } from "../answers";
import { Engine, messageOf } from "../engine";
import type { Given, Setup } from "../setup";

/** The form as it was typed. The library reads each field. */
export interface SearchForm {
  depth: string;
  wanted: string;
  start: "load" | "seeds" | "state" | "save";
  slot?: number;
  seeds: string;
  skips: string;
  frames: string;
  members: string;
  spells: string;
  limit: string;
  fewest: boolean;
}

export const USUAL_FORM: SearchForm = {
  depth: "1",
  wanted: "",
  start: "load",
  seeds: "150",
  skips: "0-9999",
  frames: "",
  members: "",
  spells: "",
  limit: "50",
  fewest: false,
};

/** The file that a search starts from, if it needs one. */
export const playedFor = ({ start }: SearchForm, setup: Setup): Given | undefined =>
  start === "state" || start === "save" ? setup[start] : undefined;

/** A search as it stands. */
export interface Findings {
  form: SearchForm;
  outline: SearchOutline;
  status: "running" | "finished" | "enough" | "stopped" | "failed";
  problem?: string;
  /** The first hits in the command line's order, with none missing between them. */
  hits: Hit[];
  /** How many cases have been searched. */
  searched: number;
}

/** Each worker holds its own copy of the game. */
const MOST_WORKERS = 8;
/** A part may take a few milliseconds, and drawing many hits far longer. */
const MS_BETWEEN_REPORTS = 300;

/** A search that runs until it has enough hits, has no cases left, or is stopped. */
export class Search {
  onChange = () => {};

  /** Each worker, with the cases that it has done of its present part. */
  private readonly engines = new Map<Engine, number>();
  /** The parts that were finished ahead of an earlier one, by their index. */
  private readonly early = new Map<number, SearchPart>();
  private handedOut = 0;
  private taken = 0;
  private casesDone = 0;
  private lastReport = -Infinity;

  private constructor(readonly findings: Findings) {}

  /** One that was kept through a reload, which has ended it. */
  static from(kept: Findings): Search {
    return new Search(kept.status === "running" ? { ...kept, status: "stopped" } : kept);
  }

  static start(game: Setup, played: Given | undefined, form: SearchForm, outline: SearchOutline): Search {
    const search = new Search({ form, outline, status: "running", hits: [], searched: 0 });
    const parts = outline.obstacles.length > 0 ? 0 : Math.ceil(outline.cases / outline.cases_per_part);
    const length = Math.min(navigator.hardwareConcurrency, parts, MOST_WORKERS);
    Promise.all(Array.from({ length }, () => search.work(new Engine(game), played))).then(
      () => search.end("finished"),
      (error) => search.end("failed", messageOf(error)),
    );
    return search;
  }

  stop(): void {
    this.end("stopped");
  }

  private async work(engine: Engine, played?: Given): Promise<void> {
    const { form, outline } = this.findings;
    this.engines.set(engine, 0);
    engine.onProgress = ({ done }) => this.advance(engine, done);
    for (;;) {
      const index = this.handedOut++;
      const part = await engine.ask.searchPart(form, played, index, outline);
      if (!part) return;
      this.early.set(index, part);
      this.casesDone += part.cases;
      this.takeInOrder();
      this.advance(engine, 0);
    }
  }

  private takeInOrder(): void {
    const { findings } = this;
    for (let part; (part = this.early.get(this.taken)); this.early.delete(this.taken++)) {
      if (part.hits.length > 0) findings.hits = [...findings.hits, ...part.hits].slice(0, findings.outline.limit);
    }
    if (findings.hits.length === findings.outline.limit) this.end("enough");
  }

  private advance(engine: Engine, done: number): void {
    this.engines.set(engine, done);
    this.findings.searched = [...this.engines.values()].reduce((sum, cases) => sum + cases, this.casesDone);
    if (performance.now() - this.lastReport < MS_BETWEEN_REPORTS) return;
    this.lastReport = performance.now();
    this.onChange();
  }

  private end(status: Findings["status"], problem?: string): void {
    if (this.findings.status !== "running") return;
    Object.assign(this.findings, { status, problem });
    for (const engine of this.engines.keys()) engine.stop();
    this.onChange();
  }
}
