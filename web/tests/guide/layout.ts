// Phones, headings that stay, and colours.

import assert from "node:assert/strict";

import type { Test } from "../browser";
import type { Tab } from "../tab";

const PAGES = {
  "floor/30": "Floor 30",
  "floor/99": "Floor 99",
  monsters: "Bestiary",
  "monster/23": "Garden Wyrm",
  items: "Items",
  "item/51": "Glass aster",
  spells: "Spells",
  "spell/0": "Kindle",
  places: "Places",
  "place/3": "Fernby",
  "element/fire": "Fire",
  depth: "Enemies against depth",
  changes: /^Changes/,
  "search?search=slime": "Search",
};

const boxOf = (tab: Tab, selector: string) =>
  tab.page.$eval(selector, (it) => it.getBoundingClientRect().toJSON() as DOMRect);

const brightness = (tab: Tab) =>
  tab.page.$eval("body", (body) => Number(/\d+/.exec(getComputedStyle(body).backgroundColor)?.[0]));

export function layout(test: Test): void {
  for (const width of [320, 390, 800, 1100, 1280]) {
    test(`every kind of page fits ${width} pixels, with controls that a finger can use`, async (tab) => {
      await tab.resize(width, 640);
      for (const [place, title] of Object.entries(PAGES)) {
        await tab.open(`hack.html#${place}`);
        await tab.sees("h1", title);
        await tab.fitsWidth();
        const tooSmall = await tab.page.$$eval("nav a, .toolbar button, select, [type=search], #floor", (all) =>
          all
            .filter((it) => it.checkVisibility())
            .filter((it) => {
              const { width, height } = it.getBoundingClientRect();
              const zooms = it.matches("input, select") && Number.parseFloat(getComputedStyle(it).fontSize) < 16;
              return zooms || Math.min(width, height) < 44;
            })
            .map((it) => it.outerHTML),
        );
        assert.deepEqual(tooSmall, []);
      }
    });
  }

  test("on a phone, what is new and what has gone are on the first screen", async (tab) => {
    await tab.resize(390, 640);
    await tab.open("demo.html#floor/5");
    await tab.sees("#news", /What this floor has and floor 4 has not/);
    assert((await boxOf(tab, "#news")).bottom < 640);
  });

  test("on a phone, a row shows every column and can be sorted by any", async (tab) => {
    await tab.resize(320, 640);
    await tab.open("demo.html#monsters");
    await tab.sees("h1", "Bestiary");
    await tab.select(".order select", "-HP");
    await tab.sees("tbody tr:first-child :is(th, .sorted)", ["Garden Wyrm", "2,242"]);
    await tab.sees("tbody tr:first-child td:last-child", "91–99");
  });

  test("a table's headings stay in sight", async (tab) => {
    await tab.open("demo.html#items");
    await tab.sees("h1", "Items");
    await tab.page.evaluate(() => scrollTo(0, 900));
    assert.equal((await boxOf(tab, "thead th")).top, (await boxOf(tab, ".toolbar")).bottom);
    assert((await brightness(tab)) > 200);
  });
}

export function darkness(test: Test): void {
  test("the page follows the system's dark setting", async (tab) => {
    await tab.open("demo.html");
    await tab.sees("h1", "Floor 1");
    assert((await brightness(tab)) < 50);
  });
}
