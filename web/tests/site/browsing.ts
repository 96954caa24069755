// Any game's tables, and finding them.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";

import { unzipSync } from "fflate";

import type { RowPage } from "../../site/answers";
import { type Test, romdelveJson } from "../browser";
import { POND, arrive, download, downloadsTheSame, drop, fixture, openDemo, saved, written } from "./visit";

const SPEC = fixture("spec/pond.yaml");
const DESCRIBED = [POND, "--spec", SPEC];

type Tables = { tables: Record<string, Record<string, unknown>[]> };

export function browsing(test: Test): void {
  test("a spec's tables are sorted, filtered, followed and downloaded", async (tab) => {
    const { tables } = romdelveJson<Tables>("extract", ...DESCRIBED);
    const rows = tables.critters ?? assert.fail();
    await arrive(tab);
    await drop(tab, SPEC, POND);
    await tab.sees("h1", "critters");
    await tab.click("thead button", "hp");
    await tab.sees(
      "td[data-label=hp]",
      rows
        .map((row) => Number(row.hp))
        .sort((a, b) => b - a)
        .map(String),
    );
    await tab.type("#filter", `${rows[1]?.name}`.toUpperCase());
    await tab.sees("td[data-label=name]", `${rows[1]?.name}`);
    const folder = written("sheets", "extract", ...DESCRIBED, "--format", "csv", "-o");
    await downloadsTheSame(tab, "CSV", "critters.csv", join(folder, "critters.csv"));

    await tab.click("tbody td a");
    const [, table, id] = (await tab.hash()).split("/");
    const page = romdelveJson<RowPage>("show", ...DESCRIBED, `${table}:${id}`);
    assert(page.referred_to_by.length > 0);
    await tab.sees(
      "[aria-label='Referred to by'] td[data-label=Field]",
      page.referred_to_by.map((it) => it.field),
    );
  });

  test("its tile sheets are shown, and are the command line's", async (tab) => {
    const folder = written("tiles", "sprites", ...DESCRIBED, "-o");
    await arrive(tab);
    await drop(tab, POND, SPEC);
    await tab.click("nav a", "Tiles");
    await tab.sees(".tiles button", readdirSync(folder).sort());
    for (const [name, png] of Object.entries(unzipSync(await download(tab, "Download", "pond-pictures.zip")))) {
      assert(readFileSync(join(folder, name)).equals(png), name);
    }
  });

  test("its edits give the command line's patch, and its mistakes are named", async (tab) => {
    const edits = fixture("spec/pond-edits.yaml");
    await arrive(tab);
    await drop(tab, POND, SPEC, edits);
    await downloadsTheSame(
      tab,
      "BPS patch",
      "pond-pond-edits.bps",
      written("a.bps", "patch", ...DESCRIBED, "--edits", edits, "-o"),
    );
    await drop(tab, saved("wrong.yaml", "spec: 1\ngame: Pond\ntabels: {}"));
    await tab.sees(".status [role=alert]", /wrong\.yaml: .*tabels/);
    await tab.sees(".applied b", ["pond.yaml", "pond-edits.yaml"]);
  });

  test("a game with no spec is searched, and what is found can be browsed", async (tab) => {
    const sheet = fixture("spec/pond.csv");
    await arrive(tab);
    await drop(tab, POND);
    await tab.click("main a", "find them");
    await tab.type("[name=typed]", readFileSync(sheet, "utf8"));
    await tab.click("button", "Find");
    await downloadsTheSame(
      tab,
      "Download the spec",
      "pond.yaml",
      written("a.yaml", "find", POND, "--rows", sheet, "-o"),
    );
    await tab.open("#locate?by=column&typed=12,340,75");
    await tab.click("button", "Find");
    const { hits } = romdelveJson<{ hits: { address: string }[] }>("find", POND, "--column", "12,340,75");
    await tab.sees(
      "summary h3",
      hits.map((hit) => hit.address),
    );
    await tab.click("button", "Browse this table");
    await tab.sees("tbody td", ["12", "340", "75"]);
  });

  test("Lufia II's own tables can be browsed too", async (tab) => {
    await openDemo(tab, "File");
    await tab.select("[aria-label=Table]", "gifts");
    await tab.click("main a", "browse them");
    await tab.click("td[data-label=item] a", "Sun blade");
    await tab.sees("h1", "Sun blade");
  });
}
