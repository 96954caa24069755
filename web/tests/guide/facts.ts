// What the pages say, against the command line.

import assert from "node:assert/strict";

import { type Test, romdelveJson } from "../browser";
import { MARKUP_NAME } from "./guides";

interface Chance {
  name: string;
  chance: number;
}

const percent = (chance: number) => `${(100 * chance).toFixed(2)}%`;

export function facts(test: Test): void {
  test("a floor has the odds of `cave odds`, for the party that is chosen", async (tab) => {
    const words = ["cave", "odds", "--demo", "--floor", "30", "--party-size", "4"];
    const odds = romdelveJson<Record<"monsters" | "chests", Chance[]>>(...words);
    await tab.open("demo.html#floor/30");
    await tab.select("#party", "4");
    await tab.sees(
      "td[data-label=Chance]",
      odds.monsters.map((row) => percent(row.chance)),
    );
    await tab.sees(".formations b", ["16.80%", "16.80%", "16.41%", "16.80%", "16.80%", "16.41%"]);
    const lines = await tab.texts("details .contents li");
    assert.equal(lines.length, odds.chests.length);
    for (const { name, chance } of odds.chests) {
      assert(
        lines.some((line) => line.startsWith(name) && line.endsWith(percent(chance))),
        name,
      );
    }
    await tab.showsPictures("img");
  });

  test("the final floor is the image's own, and has its boss", async (tab) => {
    await tab.open("demo.html#floor/98");
    await tab.click("[aria-label='Next floor']");
    await tab.sees("h1", "Floor 99");
    await tab.click("tbody a", "Garden Wyrm");
    await tab.sees("main", /It waits on the final floor, 99/);
    await tab.open("short.html#floor/99");
    await tab.sees("h1", "Floor 30");
    await tab.sees("[aria-label='Monsters on this floor'] tbody th", "Garden Wyrm");
  });

  test("an item shows its IP attack, its effect and where it is had", async (tab) => {
    await tab.open("demo.html#item/46");
    await tab.sees("main", /Harvest uses 38% of the IP gauge \(96 of 255\).* Magic damage, power 300 \+ INT/);
    await tab.sees("main", /Given in Root Cellar.*Garden Wyrm 0\.50%.*1–98 0\.40%/);
    await tab.open("demo.html#item/1");
    await tab.sees("main", /restores HP by \d+.*Sold in Fernby/);
  });

  test("an Iris treasure has the chances of `cave where`, and Providence its first floor", async (tab) => {
    const { floors } = romdelveJson<{ floors: (Chance & { cumulative: number })[] }>(
      "cave",
      "where",
      "--demo",
      "item:51",
    );
    const last = floors.at(-1);
    assert(last);
    await tab.open("demo.html#item/51");
    await tab.sees("tbody tr:last-child", `98 ${percent(last.chance)} ${percent(last.cumulative)}`);
    await tab.open("demo.html#floor/20");
    await tab.sees("div.card .contents li:last-child", "Homing seed from floor 21");
  });

  test("a weakness leads to what uses it, and none is called none", async (tab) => {
    await tab.open("demo.html#monster/0");
    await tab.sees(".entry .facts", /^Weak to none Resists water ?half damage/);
    await tab.open("demo.html#monster/2");
    await tab.sees("[aria-label=Attacks] tbody tr:last-child", "Spore cloud 33.20% magic damage, power 30 + INT");
    await tab.click("a.tag", "fire");
    await tab.sees("h1", "Fire");
    await tab.click("main a", "Kindle");
    await tab.sees("main", /fire magic damage, power 36 \+ INT/);
  });

  test("a place has its chests, shops and monsters, from all its maps", async (tab) => {
    await tab.open("demo.html#places");
    await tab.click("tbody a", "Fernby");
    await tab.sees("[aria-label=Treasure] tbody tr:first-child", "Gate key area 1 chest at 20, 2");
    await tab.sees("[data-part=Shops]", /Pruning hook 1,500/);
    await tab.sees("[data-part=Outside] tbody th", ["Dew Slime", "Dusk Moth", "Button Cap"]);
    await tab.open("demo.html#place/2");
    await tab.sees("h1", "Mossy Hollow");
    await tab.sees("[data-part=Monsters]", /Root Golem, Marsh Wisp ×2 500 more EXP, 800 more gold on B1.*Button Cap/);
  });

  test("the lists have no stand-in for an empty slot, and a chest's link marks it", async (tab) => {
    await tab.open("demo.html#items");
    await tab.sees("tbody tr:first-child th", "Dew drop");
    await tab.click("tbody a", "Gate key");
    await tab.click("main a", "at 20, 2");
    await tab.sees("main mark", "chest at 20, 2");
  });

  test("a name is never markup", async (tab) => {
    for (const place of ["floor/1", "monsters", "search?search=script", "monster/0", "item/1", "changes"]) {
      await tab.open(`markup.html#${place}`);
      await tab.sees("main", new RegExp(MARKUP_NAME));
      assert.equal(await tab.page.$("q"), null);
    }
  });

  test("odds that cannot be told are left out and named, and the rest is still there", async (tab) => {
    await tab.open("unknown.html#floor/5");
    await tab.sees(".notice", /which enemies a floor has[^]*what a chest holds[^]*Iris treasure/);
    assert.doesNotMatch((await tab.texts("main")).join(), /%/);
    await tab.sees("#left-out", /formations: .*chests: /);
    await tab.open("unknown.html#monster/2");
    await tab.sees("main", /Mossy Hollow.*no chances are given\.$/);
    await tab.open("unknown.html#depth");
    await tab.sees(".notice", /There is no chart/);
  });
}
