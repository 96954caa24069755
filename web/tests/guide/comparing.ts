// A guide made with --against.

import assert from "node:assert/strict";

import type { Test } from "../browser";

export function comparing(test: Test): void {
  test("a page shows its own changes, in a player's words", async (tab) => {
    const expected = {
      "monster/21": "AGL 90 → 240",
      "item/46": ["renamed from Sun blade", "price 55000 → 100"],
      "spell/0": "effect: power 36 + INT → 50 + INT",
      "place/3": /^shop: items \+Nectar, −Dew flask/,
    };
    for (const [place, phrases] of Object.entries(expected)) {
      await tab.open(`hack.html#${place}`);
      await tab.sees(".phrases li", phrases);
    }
    await tab.open("hack.html#item/4");
    await tab.sees(".phrases li", /sold in: .*Fernby/);
    await tab.open("hack.html#monster/1");
    await tab.sees("main", /No change from .* was found/);
  });

  test("the changes can be searched, and lead to their pages", async (tab) => {
    await tab.open("hack.html#changes");
    await tab.sees(".changes dt", ["Dew Slime", "Royal Slime", "Ash's sword", "Kindle", "Fernby"]);
    await tab.type("#filter", "agl");
    await tab.sees(".changes dt", "Royal Slime");
    await tab.click(".changes a");
    await tab.sees("h1", "Royal Slime");
  });

  test("the charts name the stat that the hack has raised, and no rise that both images have", async (tab) => {
    await tab.open("hack.html#depth");
    await tab.sees("tbody tr:nth-child(-n+2) th", /Agility/);
    await tab.sees("[data-part^=Agility]", /Steepest rises beyond those of/);
    await tab.sees("[data-part=Level] > .aside", /^The same as in .* on every floor\.$/);
    const width = (line: string) => tab.page.$eval(line, (it) => Number.parseFloat(getComputedStyle(it).strokeWidth));
    assert((await width("polyline.earlier")) > (await width("polyline.mean")) + 2, "one line hides the other");
  });

  test("a chart gives its numbers to a pointer and to the keyboard", async (tab) => {
    await tab.open("demo.html#depth");
    await tab.sees("[data-part=Level] .readout", /^Floor 1: mean [\d.]+, from 1 to 11$/);
    await tab.page.keyboard.press("ArrowRight");
    await tab.sees("[data-part=Level] .readout", /^Floor 2:/);
    const plot = await tab.find(".plot");
    await plot.click({ offset: { x: (49.5 / 98) * ((await plot.boundingBox())?.width ?? 0), y: 20 } });
    await tab.click(".toolbar a", "Open floor 50");
    await tab.sees("h1", "Floor 50");
  });
}
