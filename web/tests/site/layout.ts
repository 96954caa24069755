// The site's own pages on a phone. The guide's are tested with the guide.

import assert from "node:assert/strict";

import type { Test } from "../browser";
import { arrive, drop, fixture } from "./visit";

export function layout(test: Test): void {
  test("each page fits 320 pixels", async (tab) => {
    await tab.resize(320, 640);
    await arrive(tab);
    await tab.fitsWidth();
    await tab.click("button", "Try the demo");
    await tab.sees("h1", "Floor 1");
    await drop(tab, fixture("edits/rebalance.yaml"));
    await tab.find(".differences");
    await tab.fitsWidth();
    for (const address of ["#play?wanted=blue&show=1", "#place/3"]) {
      await tab.open(address);
      await tab.find(".drawing img");
      await tab.fitsWidth();
    }
    for (const [address, last] of [
      ["#battle?runs=10", ".odds"],
      ["#battle?from=lists&runs=10", ".member"],
      ["#tables/monsters", "tbody"],
      ["#row/monsters/0", "tbody"],
      ["#locate", "textarea"],
    ] as const) {
      await tab.open(address);
      await tab.find(last);
      await tab.fitsWidth();
    }
    await tab.open("#find?wanted=blue");
    await tab.click("form .primary", "Search");
    await tab.sees("output", /^Finished/);
    assert(await (await tab.find("output")).isIntersectingViewport());
    await (await tab.find(".floor-list button", "Map")).press("Enter");
    await tab.find(".drawing img");
    await tab.fitsWidth();
  });
}
