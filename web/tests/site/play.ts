// A save state's floor, and the floors after it.

import assert from "node:assert/strict";

import type { Next, Now } from "../../site/answers";
import { type Test, romdelveJson, runRomdelve } from "../browser";
import { DEMO, SAVE, STATE, arrive, choose, downloadsTheSame, drop, fixture } from "./visit";
import { openDemo, refusesLike, saved, whileUnanswered, written } from "./visit";

const PLAYED = [DEMO, "--ram", STATE];

export function playing(test: Test): void {
  test("a dropped state shows the command line's floor and picture", async (tab) => {
    const now = romdelveJson<Now>("cave", "now", ...PLAYED);
    await arrive(tab);
    await drop(tab, DEMO);
    await tab.sees("h1", "Floor 1");
    await drop(tab, STATE);
    await tab.find("h2", `Floor ${now.floor}`);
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
    await tab.sees(
      ".status [role=alert]",
      "snes9x.000 is a save state. Open your dump of the game first, and then add snes9x.000.",
    );
    await drop(tab, state, DEMO);
    // It was saved in the retail game, so its floor does not fit the demo.
    const message = /this floor has monster 164, which the image has not/;
    assert.match(String(runRomdelve("cave", "now", DEMO, "--ram", state).stderr), message);
    await tab.sees("main", message);
  });

  test("the next floors and the plans are the command line's", async (tab) => {
    const { candidates, plans = [], assumes } = romdelveJson<Next>("cave", "next", ...PLAYED, "--has", "blue");
    await openDemo(tab, "Play");
    await tab.sees(
      ".floor-list .holds a",
      candidates.flatMap((floor) => floor.chests.map((chest) => chest.name)),
    );
    await tab.type("[name=wanted]", "a blue chest\n");
    await tab.sees(".steps li", plans[0]?.steps ?? assert.fail());
    await tab.click("summary", "All the best plans");
    await tab.sees(
      ".advice",
      plans.slice(0, 9).map((plan) => plan.advice),
    );
    await tab.sees(".plans dd", /Tool-assisted: step when/);
    await tab.click(".plans summary", "What this assumes");
    await tab.sees(".plans .assumes li", assumes);
    await tab.click(".floor-list button", "Map");
    await tab.find(".floor-list .drawing img");
  });

  test("a slip gets a suggestion and no chip, and what is typed again is wanted once", async (tab) => {
    await openDemo(tab, "Play");
    await tab.type("[name=wanted]", "sun blad and healing tile\n");
    await tab.sees(".wanted [role=alert]", /Nothing is called “sun blad”/);
    await tab.sees(".terms button", []);
    await tab.click(".wanted button", "Sun blade");
    await tab.sees(".terms button", ["Sun blade ×", "healing tile ×"]);
    await tab.type("[name=wanted]", "SUN BLADE\n");
    await tab.sees(".terms button", ["healing tile ×", "Sun blade ×"]);
  });

  test("a battery save gives steps, and the floors that fit what has been seen", async (tab) => {
    const words = ["cave", "search", DEMO, "--save", SAVE, "--slot", "1", "--floor", "1", "--skips", "0-1000", "--has"];
    const count = (...wanted: string[]) => romdelveJson<{ hits: [] }>(...words, ...wanted).hits.length;
    await openDemo(tab);
    await drop(tab, SAVE);
    await (await tab.find("[name=slot]")).focus();
    await whileUnanswered(tab, async () => {
      await tab.select("[name=slot]", "1");
      await tab.find("[name=slot]:focus");
    });
    await tab.type("[name=wanted]", "iris\n");
    await tab.sees(
      ".plans",
      new RegExp(`${((100 * count("iris")) / 1001).toFixed(2)}% have that\\. Nobody can.*lobby`),
    );
    await tab.type("[name=seen]", "3 chests and a blue chest\n");
    await tab.sees("main [role=status]", new RegExp(`^${count("chests:3", "blue")} floors fit`));
    await tab.click(".floor-list button", "Map");
    await tab.find(".floor-list .drawing img");
  });

  test("the demo foretells nothing for a state of the real game", async (tab) => {
    const state = fixture("vectors/lufia2/play/lobby.ram.gz");
    await openDemo(tab);
    await drop(tab, state);
    await refusesLike(tab, state, "cave", "next", DEMO, "--ram", state);
  });

  test("a file that is no state gets the library's message, and the floor stays", async (tab) => {
    const file = saved("junk.state", "not a state");
    await openDemo(tab, "Play");
    await choose(tab, "state", file);
    await refusesLike(tab, file, "cave", "now", DEMO, "--ram", file);
    await tab.find("h2", "Floor ");
  });
}
