// Runs each test in Chromium and in Firefox, on files served on loopback.
// $ROMDELVE names the command line, and $BROWSERS may name just one of the two.

import assert from "node:assert/strict";
import { type SpawnSyncReturns, spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, extname, join, resolve } from "node:path";
import { after, before, describe, it } from "node:test";

import puppeteer, { type Browser } from "puppeteer-core";

import { WEB } from "../scripts/build";
import { Tab } from "./tab";

export const ROOT = resolve(WEB, "..");

const BROWSERS = { chromium: ["chromium", "chromium-browser"], firefox: ["firefox-esr", "firefox"] };
type BrowserName = keyof typeof BROWSERS;

const TYPES: Record<string, string> = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".txt": "text/plain",
  ".wasm": "application/wasm",
};

export function runRomdelve(...words: string[]): SpawnSyncReturns<Buffer> {
  const program = process.env.ROMDELVE ?? join(ROOT, "target/debug/romdelve");
  return spawnSync(program, words, { cwd: ROOT, maxBuffer: 1 << 28 });
}

/** What the command line prints. It has to succeed. */
export function romdelve(...words: string[]): Buffer {
  const { status, stdout, stderr, error } = runRomdelve(...words);
  assert.equal(status, 0, String(error ?? stderr));
  return stdout;
}

export const romdelveJson = <T>(...words: string[]): T => JSON.parse(String(romdelve(...words, "--format", "json")));

/** A folder that is removed when the tests end. */
export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "romdelve-"));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export async function serve(folder: string): Promise<{ origin: string; close(): void }> {
  const server = createServer((request, response) => {
    const path = new URL(request.url ?? "/", "http://localhost").pathname.replace(/\/$/, "/index.html");
    readFile(join(folder, path)).then(
      (body) =>
        response.writeHead(200, { "content-type": TYPES[extname(path)] ?? "application/octet-stream" }).end(body),
      () => response.writeHead(path === "/favicon.ico" ? 204 : 404).end(),
    );
  });
  await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { origin, close: () => server.close().closeAllConnections() };
}

export interface Settings {
  /** Whether the system asks for dark pages. */
  isDark?: boolean;
  /** The folder that downloads go to. */
  downloads?: string;
}

export function launch(name: BrowserName, { isDark = false, downloads }: Settings = {}): Promise<Browser> {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const executablePath = BROWSERS[name].flatMap((file) => folders.map((it) => join(it, file))).find(existsSync);
  assert(executablePath, `${name} is not on the PATH`);
  if (name === "firefox") {
    const saving = downloads && { "browser.download.folderList": 2, "browser.download.dir": downloads };
    const extraPrefsFirefox = { "layout.css.prefers-color-scheme.content-override": isDark ? 0 : 1, ...saving };
    return puppeteer.launch({ browser: "firefox", executablePath, extraPrefsFirefox });
  }
  const args = [`--blink-settings=preferredColorScheme=${isDark ? 0 : 1}`];
  // Chromium's sandbox refuses to run as root.
  if (process.getuid?.() === 0) args.push("--no-sandbox");
  const downloadBehavior = downloads ? ({ policy: "allow", downloadPath: downloads } as const) : undefined;
  return puppeteer.launch({ executablePath, args, downloadBehavior });
}

/** Holds up each message to a worker, as a busy machine would. A test that counts on a quick answer then fails. */
const LAGGING = `{
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (...words) {
    setTimeout(() => post.apply(this, words), ${process.env.LAG_MS});
  };
}`;

/** Declares a test. It gets a new tab, and fails on any console error or any request to another server. */
export type Test = (name: string, body: (tab: Tab) => Promise<void>) => void;

/** Runs the tests that `declare` makes in each browser, with `folder` served. */
export function inEachBrowser(folder: string, declare: (test: Test) => void, settings: Settings = {}): void {
  for (const name of (process.env.BROWSERS?.split(",") ?? Object.keys(BROWSERS)) as BrowserName[]) {
    describe(settings.isDark ? `${name}, dark` : name, () => {
      let browser: Browser | undefined;
      let server: Awaited<ReturnType<typeof serve>>;
      before(async () => {
        server = await serve(folder);
        browser = await launch(name, settings);
      });
      after(async () => {
        server.close();
        await browser?.close();
      });
      declare((title, body) =>
        it(title, async () => {
          assert(browser);
          const tab = new Tab(await browser.newPage(), server.origin);
          try {
            await tab.resize(1280, 800);
            if (process.env.LAG_MS) await tab.page.evaluateOnNewDocument(LAGGING);
            await body(tab);
          } finally {
            await tab.page.close();
            assert.deepEqual(tab.problems, []);
          }
        }),
      );
    });
  }
}
