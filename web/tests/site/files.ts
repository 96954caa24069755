// Opening a dump, and downloading what is in it.

import assert from "node:assert/strict";
import { readFileSync, readdirSync, truncateSync } from "node:fs";
import { join } from "node:path";

import { unzipSync, zipSync } from "fflate";

import { type Test, romdelveJson } from "../browser";
import { eventually } from "../tab";
import { DEMO, SAVE, arrive, choose, download, downloadsTheSame, drop, fixture } from "./visit";
import { openDemo, refusesLike, saved, written } from "./visit";

const md5Of = (path: string) => new RegExp(romdelveJson<{ md5: string }>("verify", path).md5);

export function opening(test: Test): void {
  test("a dropped dump opens at its guide, with history and search", async (tab) => {
    await arrive(tab);
    await drop(tab, DEMO);
    await tab.sees("h1", "Floor 1");
    await tab.click("[aria-label='Next floor']");
    await tab.sees("h1", "Floor 2");
    await tab.type("header [type=search]", "dewslime");
    await tab.click("main a", "Dew Slime");
    await tab.sees("h1", "Dew Slime");
    await tab.back(2);
    await tab.sees("h1", "Floor 2");
  });

  test("a zipped dump with a copier header is the same game, and the page says what it did", async (tab) => {
    const headered = Buffer.concat([Buffer.alloc(512), readFileSync(DEMO)]);
    await arrive(tab);
    await choose(tab, "dump", saved("My Game.ZIP", zipSync({ "game.smc": headered })));
    await tab.click("nav a", "File");
    await tab.sees("h1", "My Game.ZIP");
    await tab.sees(".facts", md5Of(DEMO));
    await tab.sees(".facts", /verified.*512-byte/);
  });

  test("a reload keeps the game and the place, until the game is closed", async (tab) => {
    await openDemo(tab, "Spells");
    await tab.click("tbody a", "Kindle");
    await tab.reload();
    await tab.sees("h1", "Kindle");
    await tab.click("nav a", "File");
    await tab.click("button", "Close and forget");
    await tab.sees("h1", "Look inside Lufia II");
    await tab.reload();
    await tab.sees("main", /Try the demo/);
    await tab.sees("[role=status]", "");
    await tab.sees("nav a", "File");
  });

  test("an image with an unknown hash is read only when the user says so", async (tab) => {
    const image = readFileSync(DEMO);
    image.write("Fog", image.indexOf("Dew Slime"));
    await arrive(tab);
    await drop(tab, saved("hack.sfc", image));
    await tab.sees(".question", /hack\.sfc.*modified/);
    await tab.sees("nav a", "File");
    await tab.click("button", "Read it anyway");
    await tab.click("nav a", "Bestiary");
    await tab.find("tbody a", "Fog Slime");
  });

  test("a bad dump gets the library's message, and the open game stays", async (tab) => {
    const huge = saved("huge.sfc", "");
    truncateSync(huge, 2 ** 31);
    await openDemo(tab, "File");
    for (const file of [
      saved("empty.sfc", ""),
      saved("<b>notes.txt", "Hello"),
      fixture("archives/encrypted.zip"),
      huge,
    ]) {
      await choose(tab, "dump", file);
      await refusesLike(tab, file, "extract", file);
      await tab.sees("h1", "demo.sfc");
    }
    await tab.click("nav a", "Bestiary");
    await tab.find("tbody a", "Dew Slime");
  });

  test("any other file is named for what it is", async (tab) => {
    const sheet = Buffer.from("\ufeffid\thp\n0\t31\n", "utf16le");
    const workbook = readFileSync(
      written("a.xlsx", "extract", "--demo", "--table", "spells", "--format", "xlsx", "-o"),
    );
    await arrive(tab);
    for (const [name, content, told] of [
      ["one", readFileSync(SAVE), /^one is a battery save\. Open your dump/],
      ["two", workbook, /^two is a workbook\. Open your dump/],
      ["monsters.txt", sheet, /^monsters\.txt is a file of tables or edits\. Open your dump/],
      ["3.tmx", "<map><tileset/></map>", /^3\.tmx: this is a map from Tiled; put it in a project/],
      ["romdelve.yaml", readFileSync(fixture("hack/romdelve.yaml")), /give its whole folder/],
    ] as const) {
      await drop(tab, saved(name, content));
      await tab.sees(".status [role=alert]", told);
    }
  });

  test("a chest's link lands on it, and the zoom stays as the marks are switched", async (tab) => {
    const place = () => tab.page.$eval(".drawing > div", (box) => [box.scrollWidth, box.scrollLeft, box.scrollTop]);
    await tab.resize(400, 600);
    await openDemo(tab, "Items");
    await tab.click("tbody a", "Gate key");
    await tab.click("main a", "at 20, 2");
    await eventually(async () => assert(await (await tab.find(".ring")).isIntersectingViewport({ threshold: 1 })));
    const [landed = 0] = await place();
    await tab.click("[aria-label='Zoom in']");
    await eventually(async () => assert(Math.abs(((await place())[0] ?? 0) - 1.5 * landed) < 2));
    const [zoomed, marked] = [await place(), await tab.page.$eval(".drawing img", (image) => image.src)];
    await tab.click("label", "Marks");
    await tab.find(`.drawing img:not([src="${marked}"])`);
    assert.deepEqual(await place(), zoomed);
  });

  for (const format of ["yaml", "json", "csv"]) {
    test(`the tables as ${format} are the command line's`, async (tab) => {
      const folder = written(format, "extract", "--demo", "--format", format, "-o");
      await openDemo(tab, "File");
      const files = unzipSync(await download(tab, format.toUpperCase(), `demo-${format}.zip`));
      const names = readdirSync(folder).filter((name) => name.endsWith(`.${format}`));
      assert.deepEqual(Object.keys(files).sort(), names.sort());
      for (const [name, content] of Object.entries(files)) {
        assert.equal(String(Buffer.from(content)), readFileSync(join(folder, name), "utf8"), name);
      }
      await tab.select("[aria-label=Table]", "monsters");
      await downloadsTheSame(tab, format.toUpperCase(), `monsters.${format}`, join(folder, `monsters.${format}`));
    });
  }

  test("the guide as a file is the command line's", async (tab) => {
    await openDemo(tab, "File");
    await downloadsTheSame(tab, "Download the guide", "demo-guide.html", written("a.html", "report", "--demo", "-o"));
  });

  test("a place's map is drawn on demand, as by the command line", async (tab) => {
    await openDemo(tab, "Places");
    await tab.click("tbody a", "Fernby");
    await downloadsTheSame(tab, "Download PNG", "map-3.png", written("a.png", "map", "--demo", "3", "-o"));
    await tab.showsPictures(".drawing img");
    const marked = await tab.page.$eval(".drawing img", (image) => image.src);
    await tab.click("label", "Marks");
    await tab.find(`.drawing img:not([src="${marked}"])`);
    await downloadsTheSame(tab, "Download PNG", "map-3.png", written("a.png", "map", "--demo", "3", "--plain", "-o"));
  });
}
