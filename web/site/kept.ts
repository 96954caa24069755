// What the browser keeps, so that neither a reload nor a closed tab loses anything.
//
// Each tab's work has a key of its own, which the tab locks for as long as it is open. A new tab takes over work that
// no tab has.

import { del, get, keys, set } from "idb-keyval";
import type { Findings } from "./seeds/search";
import type { Setup } from "./setup";

/** Every key starts so, and 0.1 kept its one setup under just this. */
const KEY = "romdelve-setup-1";
/** After a reload, the page before may still hold the lock for a moment. */
const PATIENCE_MS = 1000;

/** How long other tabs have to say that a key is theirs. */
const OBJECTION_MS = 300;

let own: Promise<string> | undefined;

interface Kept {
  setup: Setup;
  search: Findings;
}

/** Only a setup's key starts with `KEY`. */
const keyOf = async (part: keyof Kept) => (part === "setup" ? "" : `${part} of `) + (await ownKey());

export async function recall<Part extends keyof Kept>(part: Part): Promise<Kept[Part] | undefined> {
  try {
    return await get(await keyOf(part));
  } catch {
    // A browser may refuse storage, and the page works without it.
    return undefined;
  }
}

/** Whether it could be kept. If not, nothing older is left to come back in its place. */
export async function remember<Part extends keyof Kept>(part: Part, value: Kept[Part] | undefined): Promise<boolean> {
  try {
    await (value ? set(await keyOf(part), value) : del(await keyOf(part)));
    return true;
  } catch {
    await keyOf(part)
      .then(del)
      .catch(() => {});
    return !value;
  }
}

function ownKey(): Promise<string> {
  return (own ??= chooseKey().then((key) => {
    sessionStorage.setItem(KEY, key);
    return key;
  }));
}

async function chooseKey(): Promise<string> {
  const [earlier, fresh] = [sessionStorage.getItem(KEY), `${KEY}/${Date.now()}-${Math.random()}`];
  const claim = navigator.locks ? lock : announce;
  if (earlier && (await claim(earlier, { signal: AbortSignal.timeout(PATIENCE_MS) }))) return earlier;
  const kept = (await keys()).map(String).filter((key) => key.startsWith(KEY));
  for (const key of [...kept.sort().reverse(), fresh]) {
    if (await claim(key, { ifAvailable: true })) return key;
  }
  return fresh;
}

/** Whether this tab now has the key. It never gives it back. */
function lock(key: string, options: LockOptions): Promise<boolean> {
  return new Promise((answer) => {
    const hold = (lock: Lock | null) => {
      answer(lock !== null);
      return lock && new Promise(() => {});
    };
    navigator.locks.request(key, options, hold).catch(() => answer(false));
  });
}

/** The same for a page that is not served by HTTPS, and so has no locks: a tab that has the key objects. */
function announce(key: string): Promise<boolean> {
  const channel = new BroadcastChannel(key);
  channel.postMessage("wanted");
  return new Promise((answer) => {
    const waiting = setTimeout(() => {
      channel.onmessage = () => channel.postMessage("taken");
      answer(true);
    }, OBJECTION_MS);
    channel.onmessage = () => {
      clearTimeout(waiting);
      channel.close();
      answer(false);
    };
  });
}
