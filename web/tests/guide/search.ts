// The search over everything, and the filters of lists and floors.

import assert from "node:assert/strict";

import type { Test } from "../browser";
import { eventually } from "../tab";

export function searching(test: Test): void {
  test("the search forgives spaces, marks and slips, and an exact name is first", async (tab) => {
    const expected = {
      gardenwyrm: "Garden Wyrm",
      "gardne wyrm": "Garden Wyrm",
      "wyrm garden": "Garden Wyrm",
      "Dew-Flask": "Dew flask",
      "ash’s sword": "Ash's sword",
      nectar: "Nectar",
      fernby: "Fernby",
      "floor 7": "Floor 7",
      "sun blade": "Ash's sword",
      "grdn wyrm": "Garden Wyrm",
      "the big dew slime monster": "Dew Slime",
      "harvest 46": "Ash's sword",
    };
    for (const [search, first] of Object.entries(expected)) {
      await tab.open(`hack.html#search?search=${encodeURIComponent(search)}`);
      await tab.sees(".results li:first-child b", first);
    }
    await tab.open("hack.html#search?search=zzzz");
    await tab.sees("[role=status]", /Nothing matches “zzzz”\. Try/);
  });

  test("`/` searches everything from a floor, and Enter opens the best result", async (tab) => {
    await tab.open("demo.html#floor/9");
    await tab.sees("h1", "Floor 9");
    await tab.page.keyboard.press("/");
    await tab.page.keyboard.type("kindel");
    await tab.sees("[role=status]", /these are the nearest/);
    await tab.page.keyboard.press("Enter");
    await tab.sees("h1", "Kindle");
    await tab.back(2);
    await tab.sees("h1", "Floor 9");
  });

  test("a row says why it matched, and a weakness can be asked for alone", async (tab) => {
    await tab.open("demo.html#monsters?search=moth+fire");
    await tab.sees(
      "tbody th",
      ["Dusk", "Lantern", "Comet"].map((it) => `${it} Moth weak to fire`),
    );
    await tab.sees("tbody tr:first-child mark", ["Moth", "fire"]);
    await tab.open("demo.html#monsters?search=water");
    await tab.sees(".notice", /0 monsters are weak to water/);
    await tab.open("demo.html#monsters");
    await tab.sees("[role=status]", "24 of 24 shown.");
    await tab.select("#weak", "ice");
    await tab.sees("tbody th", ["Moss Beetle", "Amber Beetle", "Iron Beetle", "Fern Wyrm", "Garden Wyrm"]);
  });

  test("the words of one fact are not found in several", async (tab) => {
    await tab.open("demo.html#monsters?weak=ice");
    await tab.find("tbody th");
    const weak = await tab.texts("tbody th a");
    await tab.open("demo.html#monsters?search=weak+to+ice");
    await tab.sees("tbody th a", weak);
    // Moss Beetle is weak to ice, and not to moss.
    await tab.open("demo.html#monsters?search=weak+to+moss");
    await tab.sees("[role=status]", /^Nothing/);
  });

  test("a floor's filter knows its first chest, keeps its totals, and names the floors of what it lacks", async (tab) => {
    await tab.open("demo.html#floor/60");
    await tab.find("summary", "Blue chests");
    const totals = (await tab.texts("summary")).filter((text) => text.startsWith("Blue chests"));
    await tab.open("demo.html#floor/60?search=sun+blade");
    await tab.sees("summary", totals);
    await tab.open("demo.html#floor/60?search=homing");
    await tab.sees(".contents li", /^Homing seed 98\.\d\d%$/);
    await tab.open("demo.html#floor/5?search=homing");
    await tab.sees(".elsewhere", "Homing seed is on floors 21–98.");
  });

  test("typing far down a list shows its first results", async (tab) => {
    await tab.resize(390, 600);
    await tab.open("demo.html#items");
    await tab.sees("h1", "Items");
    await tab.page.evaluate(() => scrollTo(0, 3000));
    await tab.type("#filter", "worn");
    await eventually(async () => {
      const top = await tab.page.$eval("tbody tr", (row) => row.getBoundingClientRect().top);
      assert(top > 50 && top < 500, `the first row is at ${top}`);
    });
  });

  test("a floor can be filtered, and the filter goes down with the reader", async (tab) => {
    await tab.open("demo.html#floor/21");
    await tab.type("#filter", "nectar");
    await tab.sees(".contents a", ["Nectar", "Royal nectar"]);
    await tab.click("[aria-label='Next floor']");
    await tab.sees("h1", "Floor 22");
    await tab.sees(".contents a", ["Nectar", "Royal nectar"]);
  });
}
