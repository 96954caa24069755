// A save state's floor, and the floors after it.

import assert from "node:assert/strict";

import type { Next, Now } from "../../site/answers";
import { type Test, romdelveJson, runRomdelve } from "../browser";
import { DEMO, STATE, arrive, choose, downloadsTheSame, drop, fixture } from "./visit";
import { openDemo, refusesLike, saved, written } from "./visit";

const PLAYED = [DEMO, "--ram", STATE];

export function playing(test: Test): void {
  test("a dropped state shows the command line's floor and picture", async (tab) => {
    const now = romdelveJson<Now>("cave", "now", ...PLAYED);
    await arrive(tab);
    await drop(tab, DEMO);
    await tab.sees("h1", "Floor 1");
    await drop(tab, STATE);
    await tab.find("h2", `You are on floor ${now.floor}`);
    await tab.sees(
      ".now .chests a",
      now.chests.map((chest) => chest.name),
    );
    await tab.sees(
      ".now .enemies a",
      now.enemies.flatMap((enemy) => enemy.lineup.map((monster) => monster.name)),
    );
    await downloadsTheSame(tab, "Download PNG", "floor.png", written("a.png", "cave", "now", ...PLAYED, "--png"));
  });

  test("a Snes9x state waits for its dump, and is then told from one", async (tab) => {
    const state = fixture("vectors/lufia2/play/snes9x.000");
    await arrive(tab);
    await drop(tab, state);
    await tab.sees(".status [role=alert]", "Open your dump of the game first, and then add snes9x.000.");
    await drop(tab, state, DEMO);
    // It was saved in the retail game, so its floor does not fit the demo.
    const message = /this floor has monster 164, which the image has not/;
    assert.match(String(runRomdelve("cave", "now", DEMO, "--ram", state).stderr), message);
    await tab.sees("main", message);
  });

  test("the next floors and the plans are the command line's", async (tab) => {
    const { candidates, plans = [] } = romdelveJson<Next>("cave", "next", ...PLAYED, "--has", "blue");
    await openDemo(tab, "Play");
    await tab.sees(
      ".floor-list .holds a",
      candidates.flatMap((floor) => floor.chests.map((chest) => chest.name)),
    );
    await tab.page.type("[name=wanted]", "blue\n");
    assert(plans.length > 0);
    await tab.sees(
      ".plans dd",
      plans.slice(0, 9).map((plan) => plan.advice),
    );
    await tab.click(".floor-list button", "Map");
    await tab.find(".floor-list .drawing img");
  });

  test("a file that is no state gets the library's message, and the floor stays", async (tab) => {
    const file = saved("junk.state", "not a state");
    await openDemo(tab, "Play");
    await choose(tab, "state", file);
    await refusesLike(tab, file, "cave", "now", DEMO, "--ram", file);
    await tab.find("h2", "You are on floor");
  });
}
