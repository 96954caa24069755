// The light module and the whole one, with a network that comes and goes.

import type { Test } from "../browser";
import type { Tab } from "../tab";
import { DEMO, arrive, choose, drop, fixture, md5Of, openDemo, written } from "./visit";

const EDITS = fixture("edits/rebalance.yaml");
const edited = () => md5Of(written("a.sfc", "patch", DEMO, "--edits", EDITS, "-o"));

/** From the next page on, the whole module cannot be fetched until the page's `isOffline` is false. */
function loseTheNetwork(tab: Tab): Promise<unknown> {
  return tab.page.evaluateOnNewDocument(`{
    const real = fetch;
    window.isOffline = true;
    window.fetch = (name) => (isOffline && name.startsWith("whole") ? Promise.reject(new TypeError()) : real(name));
  }`);
}

export function loading(test: Test): void {
  test("the light module alone makes a guide, and what needs the whole one can be tried again", async (tab) => {
    await loseTheNetwork(tab);
    await arrive(tab);
    await drop(tab, DEMO);
    await tab.sees("h1", "Floor 1");
    await drop(tab, EDITS);
    await tab.sees(".status [role=alert]", /could not be loaded\. Check your connection/);
    await tab.page.evaluate("isOffline = false");
    await drop(tab, EDITS);
    await tab.sees(".result", edited());
  });

  test("a game that the light module opened goes on in the whole one", async (tab) => {
    await loseTheNetwork(tab);
    await openDemo(tab);
    await tab.page.evaluate("isOffline = false");
    await tab.click("nav a", "Play");
    await tab.find(".now .drawing img");
  });

  test("a page that has loaded asks the server for nothing more", async (tab) => {
    await openDemo(tab, "File");
    await tab.find("body[data-loaded=whole]");
    tab.page.on("request", (request) => request.url().startsWith("http") && tab.problems.push(request.url()));
    await choose(tab, "changes", EDITS);
    await tab.sees(".result", edited());
    await tab.open("#battle?runs=10");
    await tab.find(".odds");
  });
}
