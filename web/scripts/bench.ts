// Measures the built site in headless Chromium, on the retail game. See docs/performance.md.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

import { launch, romdelveJson, serve } from "../tests/browser";
import { SITE, arrive, choose, saved } from "../tests/site/visit";
import { Tab } from "../tests/tab";

const ROUNDS = 5;
/** Searches that lay out every floor, some floors, and hardly any. Each has fewer hits than the page's limit. */
const SEARCHES = [
  { wanted: ["unreachable-stairs"], cases: 2_000_000 },
  { wanted: ["iris", "item:108"], cases: 20_000_000 },
  { wanted: ["item:108", "item:109"], cases: 40_000_000 },
];
const BATTLES = 10_000;
const TEAM = { party: [{ character: 0, level: 1, equipment: [], spells: [], ip: 0 }], items: [] };

assert(process.env.ROMDELVE_INPUTS && process.env.ROMDELVE, "set ROMDELVE_INPUTS, and ROMDELVE to a release build");
const dump = join(process.env.ROMDELVE_INPUTS, "lufia2.sfc");

const median = (values: number[]) => values.sort((a, b) => a - b)[values.length >> 1] ?? NaN;
const verdict = (isMet: boolean) => (isMet ? "met" : "MISSED");

async function seconds(work: () => Promise<unknown> | unknown): Promise<number> {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

const shows = (tab: Tab, selector: string, start: string) =>
  tab.page.waitForFunction(
    (selector, start) => document.querySelector(selector)?.textContent.startsWith(start),
    { polling: "mutation", timeout: 0 },
    selector,
    start,
  );

/** Runs `work` in a new browser, which has nothing compiled or cached, and says that it has one core. */
async function visiting<T>(work: (tab: Tab) => Promise<T>): Promise<T> {
  const [server, browser] = [await serve(SITE), await launch("chromium")];
  try {
    const tab = new Tab(await browser.newPage(), server.origin);
    await tab.page.evaluateOnNewDocument(`Object.defineProperty(navigator, "hardwareConcurrency", { value: 1 })`);
    await arrive(tab);
    return await work(tab);
  } finally {
    server.close();
    await browser.close();
  }
}

async function openDump(tab: Tab): Promise<void> {
  await choose(tab, "dump", dump);
  await shows(tab, "h1", "Floor 1");
}

function measureDownloads(): void {
  const size = (name: string) => gzipSync(readFileSync(join(SITE, name)), { level: 9 }).length / 1e6;
  const total = (names: string[]) => names.reduce((sum, name) => sum + size(name), 0);
  const files = readdirSync(SITE).filter((name) => name !== "licences.txt");
  const first = total(files.filter((name) => !name.startsWith("whole")));
  console.log(`the first download, with gzip: ${first.toFixed(2)} MB (target 1.5): ${verdict(first < 1.5)}`);
  console.log(`what follows it: ${(total(files) - first).toFixed(2)} MB`);
}

async function measureOpening(): Promise<void> {
  const times = [];
  for (let round = 0; round < ROUNDS; round++) times.push(await visiting((tab) => seconds(() => openDump(tab))));
  console.log(`from the dump to its guide: ${median(times).toFixed(2)} s (target 2): ${verdict(median(times) < 2)}`);
}

async function measureSearch(tab: Tab, { wanted, cases }: (typeof SEARCHES)[number]): Promise<void> {
  const words = `--floor 30 --seed 150 --skips 1-${cases} --threads 1 --has ${wanted.join(" ")}`.split(" ");
  const ratios = [];
  for (let round = 0; round < ROUNDS; round++) {
    let hits: unknown[] = [];
    const native = await seconds(() => ({ hits } = romdelveJson<{ hits: [] }>("cave", "search", dump, ...words)));
    await tab.open(`#find?wanted=${wanted}&depth=30&start=seeds&skips=1-${cases}&limit=1000`);
    await tab.click("form .primary", "Search");
    const browser = await seconds(async () => {
      await shows(tab, "output", "Searching");
      await shows(tab, "output", "Finished");
    });
    await tab.sees("output", new RegExp(`^Finished: ${hits.length} hits? in`));
    ratios.push(native / browser);
  }
  compare(wanted.join(" and "), ratios);
}

/** The page's time includes its rough answers, which are a ninth more battles. */
async function measureBattles(tab: Tab): Promise<void> {
  const party = saved("party.json", JSON.stringify(TEAM));
  const ratios = [];
  for (let round = 0; round < ROUNDS; round++) {
    const against = `floor:${round + 1}`;
    const words = ["--against", against, "--runs", `${BATTLES}`, "--threads", "1"];
    const native = await seconds(() => romdelveJson("battle", "odds", dump, party, ...words));
    await tab.open("#file");
    const browser = await seconds(async () => {
      await tab.open(`#battle?${new URLSearchParams({ against, runs: `${BATTLES}`, team: JSON.stringify(TEAM) })}`);
      await shows(tab, "[data-status=finished] h3", "Against");
    });
    ratios.push(native / browser);
  }
  compare("battles", ratios);
}

function compare(work: string, ratios: number[]): void {
  const ratio = median(ratios);
  console.log(`${work}: ${ratio.toFixed(2)} x the command line (target 0.33): ${verdict(ratio >= 1 / 3)}`);
}

measureDownloads();
await measureOpening();
await visiting(async (tab) => {
  await openDump(tab);
  await measureBattles(tab);
  for (const search of SEARCHES) await measureSearch(tab, search);
});
