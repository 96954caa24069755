// Arriving at the site, giving it files, and taking files from it.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";

import type { ElementHandle } from "puppeteer-core";

import { ROOT, romdelve, romdelveJson, runRomdelve, scratchFolder } from "../browser";
import { type Tab, eventually } from "../tab";

export const SITE = join(ROOT, "target/site");
export const DOWNLOADS = scratchFolder();
const FILES = scratchFolder();

export const fixture = (path: string): string => join(ROOT, "fixtures", path);
export const DEMO = fixture("demo/demo.sfc");
export const SAVE = fixture("vectors/lufia2/play/gift.srm");
export const POND = fixture("spec/pond.sfc");
export const STATE = fixture("demo/demo.state");

/** Writes a file for a test, and returns its path. */
export function saved(name: string, content: string | Uint8Array): string {
  writeFileSync(join(FILES, name), content);
  return join(FILES, name);
}

/** The path of what the command line writes, with `name` as its last word. */
export function written(name: string, ...words: string[]): string {
  rmSync(join(FILES, name), { recursive: true, force: true });
  romdelve(...words, join(FILES, name));
  return join(FILES, name);
}

export const md5Of = (path: string): RegExp => new RegExp(createHash("md5").update(readFileSync(path)).digest("hex"));

/** Opens the site as someone who has never been there. */
export async function arrive(tab: Tab): Promise<void> {
  await tab.open("licences.txt");
  await tab.page.evaluate(() => new Promise((done) => (indexedDB.deleteDatabase("keyval-store").onsuccess = done)));
  await tab.open("");
  await tab.sees("h1", "Look inside Lufia II");
}

export async function openDemo(tab: Tab, section?: string): Promise<void> {
  await arrive(tab);
  await tab.click("button", "Try the demo");
  await tab.sees("h1", "Floor 1");
  if (section) await tab.click("nav a", section);
}

/** Drops files on the page, as from a file manager. */
export async function drop(tab: Tab, ...paths: string[]): Promise<void> {
  const files = paths.map((path) => ({ name: basename(path), base64: readFileSync(path, "base64") }));
  await tab.page.evaluate((files) => {
    const dataTransfer = new DataTransfer();
    for (const { name, base64 } of files) {
      dataTransfer.items.add(new File([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], name));
    }
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }, files);
}

/** Drops a folder. No script can make a real one's entry, so this has only what a browser's has. */
export async function dropFolder(tab: Tab, folder: string): Promise<void> {
  const entryOf = (path: string, fullPath: string): object => ({
    name: basename(path),
    fullPath,
    isDirectory: statSync(path).isDirectory(),
    ...(statSync(path).isDirectory()
      ? { entries: readdirSync(path).map((name) => entryOf(join(path, name), `${fullPath}/${name}`)) }
      : { base64: readFileSync(path, "base64") }),
  });
  await tab.page.evaluate(`{
    const alive = (entry) => ({
      ...entry,
      file: (give) => give(new File([Uint8Array.from(atob(entry.base64), (it) => it.charCodeAt(0))], entry.name)),
      createReader: (left = entry.entries.map(alive)) => ({ readEntries: (give) => give(left.splice(0, 2)) }),
    });
    const items = [{ webkitGetAsEntry: () => alive(${JSON.stringify(entryOf(folder, `/${basename(folder)}`))}) }];
    dispatchEvent(Object.assign(new Event("drop"), { dataTransfer: { types: ["Files"], items } }));
  }`);
}

/** Gives files to a file input. */
export async function upload(tab: Tab, selector: string, ...paths: string[]): Promise<void> {
  await ((await tab.find(selector)) as ElementHandle<HTMLInputElement>).uploadFile(...paths);
}

/** Chooses files with the button of one of the page's pickers. */
export const choose = (tab: Tab, slot: "dump" | "changes" | "state", ...paths: string[]): Promise<void> =>
  upload(tab, `[data-slot=${slot}] input`, ...paths);

/** Does something while the library gets no questions, and lets them through afterwards. */
export async function whileUnanswered(tab: Tab, use: () => Promise<void>): Promise<void> {
  await tab.settle();
  await tab.page.evaluate(`{
    const [post, held] = [Worker.prototype.postMessage, []];
    Worker.prototype.postMessage = function (...words) { held.push(() => post.apply(this, words)); };
    window.release = () => { Worker.prototype.postMessage = post; held.forEach((send) => send()); };
  }`);
  await use();
  await tab.page.evaluate("release()");
}

/** Presses the button with this text, and returns the file that it gives. */
export async function download(tab: Tab, button: string, name: string): Promise<Buffer> {
  await tab.click("button", button);
  const content = await eventually(() => {
    // A browser writes under another name at first, beside an empty file of the right one.
    assert.deepEqual(readdirSync(DOWNLOADS), [name]);
    const content = readFileSync(join(DOWNLOADS, name));
    assert(content.length > 0);
    return content;
  });
  rmSync(join(DOWNLOADS, name));
  return content;
}

/** Fails unless the button gives the same bytes as are in the file at `path`. */
export async function downloadsTheSame(tab: Tab, button: string, name: string, path: string): Promise<void> {
  assert((await download(tab, button, name)).equals(readFileSync(path)), `${name} differs from ${path}`);
}

/** Fails unless the button gives the JSON that the command line does for these words. */
export async function downloadsTheJson(tab: Tab, button: string, name: string, ...words: string[]): Promise<void> {
  assert.deepEqual(JSON.parse(String(await download(tab, button, name))), romdelveJson(...words));
}

/** What the command line says as it refuses these words, with its spacing made plain. */
function refusal(...words: string[]): string {
  const { status, stderr } = runRomdelve(...words);
  assert(status, `the command line accepts ${words.join(" ")}`);
  return String(stderr).replace(/\s+/g, " ");
}

/** Fails unless the page shows an error that the command line gives too. It is then dismissed. */
export async function refusesLike(tab: Tab, file: string, ...words: string[]): Promise<void> {
  await tab.sees(".status [role=alert]", new RegExp(basename(file).replace(".", "\\.")));
  const [shown = ""] = await tab.texts(".status [role=alert]");
  // The command line may go on to name a flag.
  const message = shown.replace(`${basename(file)}: `, "").replace(/\.$/, "");
  const printed = refusal(...words).replaceAll(file, basename(file));
  assert(message.length > 15 && printed.includes(message), `"${shown}" is not in "${printed}"`);
  await tab.click("button", "Dismiss");
  await tab.sees(".status [role=alert]", []);
}
