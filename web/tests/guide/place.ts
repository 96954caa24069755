// History, reloads, addresses and keys.

import assert from "node:assert/strict";

import type { Test } from "../browser";
import { type Tab, eventually } from "../tab";

const SLIMES_BY_HP = ["Royal Slime", "Tar Slime", "Honey Slime", "Dew Slime"];

const scrolled = (tab: Tab) => tab.page.evaluate(() => Math.round(scrollY));
const scrollDown = (tab: Tab, pixels: number) => tab.page.evaluate((pixels) => scrollTo(0, pixels), pixels);
const focused = (tab: Tab) => tab.page.evaluate(() => document.activeElement?.textContent);
const topOf = (tab: Tab, selector: string) => tab.page.$eval(selector, (it) => it.getBoundingClientRect().top);

export function keepingThePlace(test: Test): void {
  test("the first release's addresses still work", async (tab) => {
    await tab.open("demo.html#monsters?search=slime&sort=-HP&cave=1&floor=12&party=2");
    await tab.sees("tbody th", SLIMES_BY_HP);
    await tab.click("nav a", "Floors");
    await tab.sees("h1", "Floor 12");
    assert.equal(await tab.hash(), "#floor/12?party=2");
    const titles = { "floor/25": "Floor 25", "item/46?floor=3&party=1": "Sun blade", "spell/0": "Kindle" };
    const strays = {
      nonsense: "Floor 1",
      "floor/500": "Floor 99",
      monster: "No such monster",
      "item/999": "No such item",
    };
    for (const [place, title] of Object.entries({ ...titles, ...strays })) {
      await tab.open(`demo.html#${place}`);
      await tab.sees("h1", title);
    }
  });

  test("Back retraces the floors that were stepped through", async (tab) => {
    await tab.open("demo.html#floor/12");
    await tab.click("[aria-label='Next floor']");
    await tab.page.keyboard.press("ArrowRight");
    await tab.sees("h1", "Floor 14");
    await tab.back();
    await tab.sees("h1", "Floor 13");
    await tab.back();
    await tab.sees("h1", "Floor 12");
  });

  test("two quick Backs keep the search, the order and the focus, and Forward is whole", async (tab) => {
    await tab.open("demo.html#monsters");
    await tab.type("#filter", "SLIME");
    await tab.click("thead button", "HP");
    await tab.click("tbody a", "Dew Slime");
    await tab.click(".facts a", "Dew drop");
    await tab.sees("h1", "Dew drop");
    await tab.back(2);
    await tab.sees("tbody th", SLIMES_BY_HP);
    assert.equal(await focused(tab), "Dew Slime");
    await tab.page.evaluate(() => history.forward());
    await tab.sees("h1", "Dew Slime");
    await tab.back();
    await tab.sees("tbody th", SLIMES_BY_HP);
  });

  test("Back does not undo a party's size", async (tab) => {
    await tab.open("demo.html#floor/1");
    await tab.click("tbody a", "Dew Slime");
    await tab.sees("h1", "Dew Slime");
    await tab.select("#party", "3");
    await tab.back();
    await tab.sees("main", /Floor 1 .*against a party of 3/);
    assert.equal(await tab.hash(), "#floor/1?party=3");
  });

  test("a reload keeps the scroll and the folds", async (tab) => {
    await tab.open("demo.html#floor/40");
    await tab.click("summary", "Formations");
    await tab.sees(".formations", []);
    await scrollDown(tab, 500);
    await tab.reload();
    await tab.sees("details:not([open]) h3", "Formations");
    await eventually(async () => assert(Math.abs((await scrolled(tab)) - 500) <= 1));
  });

  test("a tab returns to its search and its scroll", async (tab) => {
    await tab.open("demo.html#items");
    await tab.type("#filter", "worn");
    await scrollDown(tab, 400);
    await tab.click("nav a", "Spells");
    await tab.sees("h1", "Spells");
    await tab.click("nav a", "Items");
    await tab.sees("h1", "Items");
    assert.equal(await tab.hash(), "#items?search=worn");
    assert.equal(await scrolled(tab), 400);
  });

  test("stepping a floor keeps the part being read, and the focus", async (tab) => {
    await tab.resize(390, 500);
    await tab.open("demo.html#floor/4");
    await tab.click(".jumps button", "Chests");
    await (await tab.find("summary", "Weapons")).press("Enter");
    const top = await topOf(tab, "[data-part=Chests]");
    for (let floor = 5; floor <= 9; floor++) {
      await tab.page.keyboard.press("ArrowRight");
      await tab.sees("h1", `Floor ${floor}`);
      assert(Math.abs((await topOf(tab, "[data-part=Chests]")) - top) <= 1, `on floor ${floor}`);
    }
    assert.match((await focused(tab)) ?? "", /^Weapons/);
  });

  test("typing replaces the floor, and the arrow keys work after Enter and after choosing a party", async (tab) => {
    await tab.open("demo.html#floor/12");
    await tab.click("#floor");
    await tab.page.keyboard.type("25");
    await tab.sees("h1", "Floor 25");
    await tab.page.keyboard.press("Enter");
    await tab.page.keyboard.press("ArrowRight");
    await tab.sees("h1", "Floor 26");
    await tab.page.focus("#party");
    await tab.select("#party", "3");
    await tab.page.keyboard.press("ArrowLeft");
    await tab.sees("h1", "Floor 25");
    assert.equal(await tab.hash(), "#floor/25?party=3");
    await tab.back(3);
    await tab.sees("h1", "Floor 12");
  });

  test("a long list of news stays open after Back, and Depth opens at the floor that was read last", async (tab) => {
    await tab.open("alike.html#floor/2");
    await tab.click("summary.more");
    await tab.click("details[open] > a");
    await tab.sees("main", /Item no/);
    await tab.back();
    await tab.find("details[open] > summary.more");
    await tab.click("nav a", "Depth");
    await tab.page.keyboard.press("ArrowRight");
    await tab.sees("[data-part=Level] .readout", /^Floor 3:/);
    await tab.open("alike.html#floor/30");
    await tab.sees("h1", "Floor 30");
    await tab.click("nav a", "Depth");
    await tab.sees("[data-part=Level] .readout", /^Floor 30:/);
  });
}
