// Sharing a search's parts out among workers, and putting their hits back in order.

import type { Hit, SearchOutline, SearchPart } from "../answers";
import { type Engine, messageOf, startEngine } from "../engine";
import type { Setup } from "../setup";

/** The form as it was typed. The library reads each field. */
export interface SearchForm {
  depth: string;
  wanted: string;
  start: "load" | "seeds" | "state";
  seeds: string;
  skips: string;
  frames: string;
  members: string;
  spells: string;
  limit: string;
  fewest: boolean;
}

/** Each worker holds its own copy of the game. */
const MOST_WORKERS = 8;
/** A part may take a few milliseconds, and drawing many hits far longer. */
const MS_BETWEEN_REPORTS = 300;

/** A search that runs until it has enough hits, has no cases left, or is stopped. */
export class Search {
  status: "running" | "finished" | "enough" | "stopped" | "failed" = "running";
  problem?: string;
  /** The first hits in the command line's order, with none missing between them. */
  hits: Hit[] = [];
  /** How many cases have been searched. */
  searched = 0;

  private readonly engines: Engine[] = [];
  /** The parts that were finished ahead of an earlier one, by their index. */
  private readonly early = new Map<number, SearchPart>();
  private handedOut = 0;
  private taken = 0;
  private lastReport = -Infinity;

  constructor(
    private readonly setup: Setup,
    readonly form: SearchForm,
    readonly outline: SearchOutline,
    private readonly onChange: () => void,
  ) {
    const parts = outline.obstacles.length > 0 ? 0 : Math.ceil(outline.cases / outline.cases_per_part);
    const length = Math.min(navigator.hardwareConcurrency, parts, MOST_WORKERS);
    Promise.all(Array.from({ length }, () => this.work())).then(
      () => this.end("finished"),
      (error) => this.end("failed", messageOf(error)),
    );
  }

  stop(): void {
    this.end("stopped");
  }

  private async work(): Promise<void> {
    const engine = await startEngine();
    if (this.status !== "running") return engine.stop();
    this.engines.push(engine);
    await engine.ask.open(this.setup);
    while (this.status === "running") {
      const index = this.handedOut++;
      const part = await engine.ask.searchPart(this.form, this.setup.state, index, this.outline);
      if (!part || this.status !== "running") return;
      this.early.set(index, part);
      this.takeInOrder();
    }
  }

  private takeInOrder(): void {
    while (this.early.has(this.taken)) {
      const { hits, cases } = this.early.get(this.taken)!;
      this.early.delete(this.taken++);
      if (hits.length > 0) this.hits = [...this.hits, ...hits].slice(0, this.outline.limit);
      this.searched += cases;
    }
    if (this.hits.length === this.outline.limit) this.end("enough");
    if (performance.now() - this.lastReport < MS_BETWEEN_REPORTS) return;
    this.lastReport = performance.now();
    this.onChange();
  }

  private end(status: Search["status"], problem?: string): void {
    if (this.status !== "running") return;
    [this.status, this.problem] = [status, problem];
    for (const engine of this.engines) engine.stop();
    this.onChange();
  }
}
