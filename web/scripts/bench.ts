// Measures the built site in headless Chromium, on the retail game. See docs/performance.md.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { brotliCompressSync, gzipSync } from "node:zlib";

import { launch, romdelveJson, serve } from "../tests/browser";
import { SITE, arrive, choose } from "../tests/site/visit";
import { Tab } from "../tests/tab";

const ROUNDS = 5;
/** Searches that lay out every floor, some floors, and hardly any. Each has fewer hits than the page's limit. */
const SEARCHES = [
  { wanted: ["unreachable-stairs"], cases: 2_000_000 },
  { wanted: ["iris", "item:108"], cases: 20_000_000 },
  { wanted: ["item:108", "item:109"], cases: 40_000_000 },
];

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

function measureModule(): void {
  const module = readFileSync(join(SITE, "engine.wasm"));
  const packings = { Brotli: brotliCompressSync(module), gzip: gzipSync(module, { level: 9 }) };
  console.log(`the module: ${(module.length / 1e6).toFixed(2)} MB`);
  for (const [name, { length }] of Object.entries(packings)) {
    console.log(`  with ${name}: ${(length / 1e6).toFixed(2)} MB (target 1.5): ${verdict(length < 1.5e6)}`);
  }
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
  const ratio = median(ratios);
  console.log(
    `${wanted.join(" and ")}: ${ratio.toFixed(2)} x the command line (target 0.33): ${verdict(ratio >= 1 / 3)}`,
  );
}

measureModule();
await measureOpening();
await visiting(async (tab) => {
  await openDump(tab);
  for (const search of SEARCHES) await measureSearch(tab, search);
});
