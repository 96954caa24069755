// A browser's tab, used as a reader would use it. Each action waits until the page is ready for it, which Puppeteer's
// own `page.select`, `page.type` and `page.click` do not.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";

import type { ElementHandle, Page } from "puppeteer-core";

const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 60_000);

/** Tries `check` until it passes, and throws its last error if it never does. */
export async function eventually<T>(check: () => Promise<T> | T): Promise<T> {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(30);
    }
  }
}

export class Tab {
  /** Console errors, uncaught exceptions, and requests to another server. */
  readonly problems: string[] = [];

  constructor(
    readonly page: Page,
    readonly origin: string,
  ) {
    page.on("console", (message) => message.type() === "error" && this.problems.push(message.text()));
    page.on("pageerror", (error) => this.problems.push(String(error)));
    page.on("request", (request) => {
      const isOwn = [`${origin}/`, `blob:${origin}/`, "data:"].some((start) => request.url().startsWith(start));
      if (!isOwn) this.problems.push(`a request for ${request.url()}`);
    });
  }

  /** Opens an address within the served folder, such as `guide.html#floor/25`. */
  async open(address: string): Promise<void> {
    await this.settle();
    await this.page.goto(`${this.origin}/${address}`);
  }

  async reload(): Promise<void> {
    await this.settle();
    await this.page.reload();
  }

  /** Waits until the site has done with the files that it was given. Until then it may still go to another page. */
  settle(): Promise<void> {
    return this.sees(".activity button", []);
  }

  resize(width: number, height: number): Promise<void> {
    return this.page.setViewport({ width, height });
  }

  /** The text of each visible element that matches, with its spacing made plain. */
  texts(selector: string): Promise<string[]> {
    return this.page.$$eval(selector, (all) =>
      all.filter((it) => it.checkVisibility()).map((it) => (it as HTMLElement).innerText.replace(/\s+/g, " ").trim()),
    );
  }

  /** Waits until the matching elements have exactly these texts, or until their joined text matches a pattern. */
  sees(selector: string, expected: string | string[] | RegExp): Promise<void> {
    return eventually(async () => {
      const texts = await this.texts(selector);
      if (expected instanceof RegExp) assert.match(texts.join("\n"), expected);
      else assert.deepEqual(texts, [expected].flat());
    });
  }

  /** Waits until there are such pictures, and the browser has read each. */
  showsPictures(selector: string): Promise<void> {
    return eventually(async () => {
      const widths = await this.page.$$eval(selector, (all) => all.map((it) => (it as HTMLImageElement).naturalWidth));
      assert(widths.length > 0 && !widths.includes(0), `${selector} has the widths [${widths}]`);
    });
  }

  /** The first visible element that matches and whose text starts with `text`. */
  find(selector: string, text = ""): Promise<ElementHandle<Element>> {
    return eventually(async () => {
      const found = await this.page.evaluateHandle(
        (selector, text) =>
          [...document.querySelectorAll(selector)].find(
            (it) => it.checkVisibility() && it.textContent.trim().startsWith(text),
          ),
        selector,
        text,
      );
      assert(found.asElement(), `there is no ${selector} with the text "${text}"`);
      return found as ElementHandle<Element>;
    });
  }

  /** Clicks it once. If the page has moved under the pointer meanwhile, that click is swallowed and made again. */
  async click(selector: string, text = ""): Promise<void> {
    await this.settle();
    await eventually(async () => {
      const target = await this.find(selector, text);
      const watch = await target.evaluateHandle((target) => {
        const watch = { hasHit: false, end: new AbortController() };
        addEventListener(
          "click",
          (event) => {
            watch.hasHit ||= event.composedPath().includes(target);
            if (watch.hasHit) return;
            event.preventDefault();
            event.stopPropagation();
          },
          { capture: true, signal: watch.end.signal },
        );
        return watch;
      });
      const failure = await target.click().catch((error) => error);
      const hasHit = await watch.evaluate(({ hasHit, end }) => (end.abort(), hasHit));
      assert(hasHit, failure ?? `${selector} with the text "${text}" is covered or disabled`);
    });
  }

  async type(selector: string, text: string): Promise<void> {
    await this.settle();
    await (await this.find(selector)).type(text);
  }

  /** Chooses from the first list that matches, once that has the value. */
  async select(selector: string, value: string): Promise<void> {
    await this.settle();
    await eventually(async () => {
      const list = await this.find(selector);
      const values = await list.$$eval("option", (all) => all.map((option) => option.value));
      assert(values.includes(value), `${selector} has no choice "${value}"`);
      await list.select(value);
    });
  }

  /** Presses Back `times` times, each as soon as the one before has been taken. */
  async back(times = 1): Promise<void> {
    await this.page.evaluate(async (times) => {
      for (let count = 0; count < times; count++) {
        history.back();
        await new Promise((taken) => addEventListener("popstate", taken, { once: true }));
      }
    }, times);
  }

  hash(): Promise<string> {
    return this.page.evaluate(() => location.hash);
  }

  /** Fails if the page can be scrolled sideways. */
  async fitsWidth(): Promise<void> {
    const spare = await this.page.$eval("html", (html) => html.clientWidth - html.scrollWidth);
    assert(spare >= 0, `${await this.hash()} is ${-spare} pixels too wide`);
  }
}
