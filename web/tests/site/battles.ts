// Battles: their odds, the commands that win, and a hack's curve.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";

import { type Test, romdelve } from "../browser";
import type { Tab } from "../tab";
import { DEMO, STATE, download, downloadsTheJson, downloadsTheSame, drop, fixture } from "./visit";
import { openDemo, saved, whileUnanswered, written } from "./visit";

const RUNS = ["--runs", "120"];

const finishes = (tab: Tab, jobs: number) => tab.sees("[data-status=finished] h3", new RegExp(`^(.+(\n|$)){${jobs}}$`));

export function fighting(test: Test): void {
  test("a state's party meets each enemy of its floor, and the last floor's boss", async (tab) => {
    const played = ["battle", "odds", DEMO, "--ram", STATE, ...RUNS];
    await openDemo(tab);
    await tab.open("#battle?runs=120");
    await finishes(tab, 2);
    await downloadsTheJson(tab, "Odds as JSON", "odds.json", ...played);
    const shown = (await tab.texts(".odds :is(h3, dd, td)")).join(" ");
    const printed = String(romdelve(...played)) + String(romdelve(...played, "--against", "floor:99"));
    for (const figure of printed.match(/Against .*|[\d.]+% ± [\d.]+%/g) ?? assert.fail())
      assert(shown.includes(figure), figure);
  });

  test("a state at a battle's menu gets the command line's certain commands", async (tab) => {
    const state = fixture("demo/battle.state");
    const edits = saved("meek.yaml", "tables: {monster_scripts: [{id: Ember Newt, attack: [defend, end]}]}");
    await openDemo(tab);
    await drop(tab, state);
    await tab.sees(".commands p", "No commands were found that win.");
    await drop(tab, edits);
    await tab.find(".result");
    await tab.open("#battle");
    await tab.sees(".commands p", /^These commands are certain to win/);
    await downloadsTheJson(tab, "Plan as JSON", "plan.json", "battle", "plan", DEMO, "--ram", state, "--edits", edits);
    await tab.sees("[name=kind]", []);
  });

  test("a party from the lists fights as its battle file does", async (tab) => {
    await openDemo(tab);
    await tab.open("#battle?from=lists&runs=120");
    await tab.find(".member");
    await tab.select("[name=level]", "30");
    await tab.select("[name=member]", "1");
    await tab.sees(".member h3", ["Rowan", "Fern"]);
    await tab.select("[name=item]", "1");
    await tab.select("[name=capsule]", "1");
    await tab.select("[name=kind]", "boss");
    await tab.sees("[data-status=finished] h3", /^Against boss 0/);
    const file = saved("party.json", await download(tab, "As a battle file", "party.json"));
    await downloadsTheJson(
      tab,
      "Odds as JSON",
      "odds.json",
      "battle",
      "odds",
      DEMO,
      file,
      "--against",
      "boss:0",
      ...RUNS,
    );
    await tab.select("[name=kind]", "monster");
    for (const monster of ["0", "1", "2", "3"]) await tab.select("[name=foe]", monster);
    await tab.sees(".job [role=alert]", /crashes with more than 3/);
  });

  test("the foes' form stays on the page while a change to the party is worked on", async (tab) => {
    await openDemo(tab);
    await tab.open("#battle?from=lists&runs=10");
    await finishes(tab, 1);
    const form = await tab.find("[name=kind]");
    await whileUnanswered(tab, async () => {
      await tab.select("[name=level]", "30");
      await tab.sees(".odds", []);
      assert(await form.evaluate((it) => it.isConnected));
    });
    await finishes(tab, 1);
  });

  test("a long fight sharpens, holds up no other page, and can be stopped", async (tab) => {
    await openDemo(tab);
    await tab.open("#battle?from=lists&runs=1000000");
    await tab.sees(".odds dd", /\b10{3,5}: /);
    await tab.open("#place/3");
    await tab.find(".drawing img");
    await tab.back();
    await tab.click("button", "Stop");
    await tab.sees("output", "Stopped.");
    await tab.sees(".odds dd", /\b10{3,5}: /);
  });

  test("a hack's Depth page has the command line's curve", async (tab) => {
    const edits = saved("hard.yaml", "tables: {cave_rules: [{id: 0, last_floor: 4}], monsters: [{id: 0, hp: 300}]}");
    const party = saved("party.yaml", "");
    await openDemo(tab);
    await tab.open("#battle?from=lists");
    writeFileSync(party, await download(tab, "As a battle file", "party.json"));
    await drop(tab, edits);
    await tab.find(".result");
    await tab.open("#depth?runs=1");
    await tab.click("button", "Measure it");
    const words = ["battle", "curve", DEMO, party, "--edits", edits, "--runs", "1"];
    await downloadsTheSame(tab, "Download PNG", "curve.png", written("a.png", ...words, "--png"));
  });
}
