// Nothing that the user has given is lost unasked.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import type { Test } from "../browser";
import { Tab } from "../tab";
import { DEMO, arrive, choose, drop, md5Of, openDemo, saved, written } from "./visit";

const withHp = (hp: number, name = "monsters.yaml") => saved(name, `tables: {monsters: [{id: 0, hp: ${hp}}]}`);
const imageWith = (edits: string) => md5Of(written("a.sfc", "patch", DEMO, "--edits", edits, "-o"));

async function openWithAnEdit(tab: Tab): Promise<void> {
  await openDemo(tab, "File");
  await choose(tab, "changes", withHp(31));
  await tab.sees(".applied b", "monsters.yaml");
}

async function inAnotherTab(first: Tab, use: (tab: Tab) => Promise<void>, setUp?: () => void): Promise<void> {
  const tab = new Tab(await first.page.browser().newPage(), first.origin);
  try {
    if (setUp) await tab.page.evaluateOnNewDocument(setUp);
    await tab.open("#file");
    await use(tab);
  } finally {
    await tab.page.close();
    await first.page.bringToFront();
  }
}

export function keeping(test: Test): void {
  test("each tab has its own work, and a new one takes over work that has no tab", async (tab) => {
    await openWithAnEdit(tab);
    await inAnotherTab(tab, async (second) => {
      await second.sees("h1", "Look inside Lufia II");
      await drop(second, saved("other.sfc", readFileSync(DEMO)));
      await second.click("nav a", "File");
      await second.sees("h1", "other.sfc");
    });
    await tab.reload();
    await tab.sees(".applied b", "monsters.yaml");
    await inAnotherTab(tab, async (third) => {
      await third.sees("h1", "other.sfc");
      await third.click("button", "Close and forget");
      await third.sees("h1", "Look inside Lufia II");
    });
    await tab.reload();
    await tab.sees(".applied b", "monsters.yaml");
  });

  test("tabs keep apart over plain HTTP, where a browser has no locks", async (tab) => {
    const withoutLocks = () => void Reflect.deleteProperty(Navigator.prototype, "locks");
    const findsNoWork = (other: Tab) => other.sees("h1", "Look inside Lufia II");
    async function keepsItsWork(first: Tab) {
      await findsNoWork(first);
      assert.equal(await first.page.evaluate(() => "locks" in navigator), false);
      await drop(first, saved("other.sfc", readFileSync(DEMO)));
      await first.click("nav a", "File");
      await first.sees("h1", "other.sfc");
      await first.reload();
      await first.sees("h1", "other.sfc");
      await inAnotherTab(
        first,
        async (second) => {
          await drop(second, saved("third.sfc", readFileSync(DEMO)));
          await second.click("nav a", "File");
          await second.sees("h1", "third.sfc");
        },
        withoutLocks,
      );
      await first.reload();
      await first.sees("h1", "other.sfc");
    }
    await arrive(tab);
    await inAnotherTab(tab, keepsItsWork, withoutLocks);
  });

  test("what 0.1 kept still opens", async (tab) => {
    await arrive(tab);
    await tab.open("licences.txt");
    await tab.page.evaluate(
      async (image, edits) => {
        sessionStorage.clear();
        const dump = { name: "old.sfc", bytes: Uint8Array.from(atob(image), (letter) => letter.charCodeAt(0)) };
        const changes = [{ name: "mine.yaml", kind: "edits", bytes: new TextEncoder().encode(edits) }];
        const opening = indexedDB.open("keyval-store");
        opening.onupgradeneeded = () => opening.result.createObjectStore("keyval");
        await new Promise((done) => (opening.onsuccess = done));
        const writing = opening.result.transaction("keyval", "readwrite");
        writing.objectStore("keyval").put({ dump, changes }, "romdelve-setup-1");
        await new Promise((done) => (writing.oncomplete = done));
        opening.result.close();
      },
      readFileSync(DEMO, "base64"),
      readFileSync(withHp(31), "utf8"),
    );
    await tab.open("#file");
    await tab.sees("h1", "old.sfc");
    await tab.sees(".result", imageWith(withHp(31)));
  });

  test("another dump closes no edits without a question, and that can be undone", async (tab) => {
    const other = saved("other.sfc", readFileSync(DEMO));
    await openWithAnEdit(tab);
    await drop(tab, other);
    await tab.sees(".question", /closes monsters\.yaml/);
    await tab.click("button", "Cancel");
    await tab.sees(".question", []);
    await tab.sees(".applied b", "monsters.yaml");
    await drop(tab, other);
    await tab.click("button", "Open it alone");
    await tab.sees("h1", "other.sfc");
    await tab.sees(".applied b", []);
    await tab.click("button", "Undo");
    await tab.sees("h1", "demo.sfc");
    await tab.sees(".applied b", "monsters.yaml");
  });

  test("a second download of a table takes the place of the first", async (tab) => {
    await openWithAnEdit(tab);
    await drop(tab, withHp(32, "monsters (1).yaml"));
    await tab.sees(".applied b", "monsters (1).yaml");
    await tab.sees(".result", imageWith(withHp(32)));
  });

  test("a second hack can take the place of the first", async (tab) => {
    const hack = (hp: number) => written(`hp-${hp}.bps`, "patch", DEMO, "--edits", withHp(hp), "-o");
    await openDemo(tab, "File");
    await drop(tab, hack(31));
    await tab.sees(".applied b", "hp-31.bps");
    await drop(tab, hack(32));
    await tab.click("button", "Use it instead");
    await tab.sees(".applied b", "hp-32.bps");
    await tab.sees(".result", imageWith(withHp(32)));
  });

  test("a full quota is told, and the earlier files do not come back", async (tab) => {
    await openDemo(tab, "File");
    await tab.page.evaluate(
      `IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError") }`,
    );
    await choose(tab, "changes", withHp(31));
    await tab.sees(".status [role=alert]", /could not keep your files/);
    await tab.sees(".applied b", "monsters.yaml");
    await tab.reload();
    await tab.sees("[role=status]", "");
    await tab.sees("h1", "Look inside Lufia II");
  });

  test("the demo does not take the place of files that are still being opened", async (tab) => {
    await openWithAnEdit(tab);
    await tab.page.evaluateOnNewDocument(`addEventListener("DOMContentLoaded", () => {
      window.hasPressed = [...document.querySelectorAll("button")].some((it) => /demo/.test(it.textContent) && !it.click());
    })`);
    await tab.reload();
    await tab.sees(".applied b", "monsters.yaml");
    await tab.sees("[role=status]", "");
    await tab.sees(".applied b", "monsters.yaml");
    assert(await tab.page.evaluate("hasPressed"));
  });

  test("closing asks about the user's files, and the focus stays after one is removed", async (tab) => {
    await openWithAnEdit(tab);
    await tab.click("button", "Close and forget");
    await tab.sees(".question", /also forget monsters\.yaml/);
    await tab.click("button", "Cancel");
    await tab.click("button", "Remove");
    await tab.sees(".applied b", []);
    await tab.find("[data-slot=changes] input:focus");
  });
}
