// Searching for a floor.

import assert from "node:assert/strict";

import type { Hit } from "../../site/answers";
import { type Test, romdelveJson } from "../browser";
import type { Tab } from "../tab";
import { DEMO, SAVE, STATE, download, downloadsTheSame, drop, openDemo, whileUnanswered, written } from "./visit";

/** Each search as the page's address has it, and as the command line does. */
const SEARCHES = {
  "wanted=blue,iris&start=load&fewest=0&depth=25&limit=6":
    "--has blue iris --floor 25 --seeds after-load --skips 0-9999 --limit 6",
  "wanted=blue&start=seeds&seeds=3,150&skips=5-40&frames=0-2&limit=1000":
    "--has blue --floor 1 --seeds 3,150 --skips 5-40 --frames 0-2",
  "wanted=iris&start=load&skips=0-60&limit=200": "--has iris --floor 1 --seeds after-load --skips 0-60 --fewest",
  "wanted=blue&limit=5&skips=0-100,000&spells=none": `--has blue --floor 26 --ram ${STATE} --skips 0-100000 --limit 5 --known-spells=`,
  "wanted=blue&start=save&limit=5": `--has blue --floor 1 --save ${SAVE} --skips 0-9999 --limit 5`,
};

/** A reading of the browser's store ends after the writing that was begun before it. */
const STORED = `new Promise((done) => {
  indexedDB.open("keyval-store").onsuccess = ({ target: { result } }) => {
    result.transaction("keyval").objectStore("keyval").count().onsuccess = () => done(result.close());
  };
})`;

async function search(tab: Tab, options: string): Promise<void> {
  await tab.open(`#find?${options}`);
  await tab.click("form .primary", "Search");
}

export function searching(test: Test): void {
  for (const [options, words] of Object.entries(SEARCHES)) {
    test(`the hits of ${options} are the command line's, after a reload too`, async (tab) => {
      const { hits } = romdelveJson<{ hits: Hit[] }>("cave", "search", DEMO, ...words.split(" "));
      await openDemo(tab);
      await drop(tab, SAVE);
      await tab.sees("h1", "Your game");
      await search(tab, options);
      await tab.sees("output", /^Finished/);
      await tab.page.evaluate(STORED);
      await tab.reload();
      assert.deepEqual(JSON.parse(String(await download(tab, "Hits as JSON", "hits.json"))), hits);
    });
  }

  test("a search is typed into the form, and a hit is drawn as by the command line", async (tab) => {
    const words = ["--demo", "--floor", "12", "--seed", "150"];
    const { hits } = romdelveJson<{ hits: Hit[] }>("cave", "search", ...words, "--skips", "0-999", "--has", "iris");
    await openDemo(tab, "Seeds");
    await tab.select("[name=start]", "seeds");
    await tab.type("[name=depth]", "12");
    await tab.type("[name=wanted]", "iris");
    await tab.click("form .primary", "Search");
    await tab.click(".floor-list button", "Map");
    const picture = written("a.png", "cave", "floor", ...words, "--skip", `${hits[0]?.skip}`, "--png");
    await downloadsTheSame(tab, "Download PNG", "floor.png", picture);
  });

  test("a search cannot start before the state has given its floor", async (tab) => {
    await openDemo(tab);
    await whileUnanswered(tab, async () => {
      await tab.open("#find?wanted=blue&limit=1");
      await tab.sees("form .primary:disabled", "Search");
    });
    await tab.click("form .primary", "Search");
    await tab.sees(".outcome h2", "Hits on floor 26");
  });

  test("a long search shows its progress, leaves the guide usable, and can be stopped", async (tab) => {
    await openDemo(tab);
    await search(tab, "wanted=blue,blue,blue,iris,healing-tile,stairs:0/0&start=load&depth=25&skips=0-999999999");
    await tab.sees("output", /^Searching: .* in [1-9][\d,]* of 112,000,000,000 floors/);
    await tab.click("nav a", "Bestiary");
    await tab.sees("h1", "Bestiary");
    await tab.back();
    await tab.click("button", "Stop");
    await tab.sees("output", /^Stopped/);
    await tab.sees("progress", []);
  });

  test("a mistake in the form is named, and an impossible wish ends at once", async (tab) => {
    await openDemo(tab);
    await search(tab, "wanted=blue&skips=many");
    await tab.sees(".outcome [role=alert]", /^draws to try: .*many/);
    await search(tab, "wanted=providence&depth=1&start=load");
    await tab.sees("main .notice", /^No floor has that: .*21[^\n]*$/);
  });
}
