// The guides that the tests read, all made from the demo.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { ROOT, romdelve, scratchFolder } from "../browser";

export const MARKUP_NAME = "</script><q>&";

const DEMO = join(ROOT, "fixtures/demo/demo.sfc");
/** The first byte of the demo's routine that picks a formation. */
const PICK_ROUTINE = 0x19a1c;
const NOP = 0xea;

const HACK = `
tables:
  monsters:
    - {id: Dew Slime, hp: 30}
    - {id: Royal Slime, agility: 120}
  items:
    - {id: Sun blade, name: "Ash's sword", price: 100}
  spell_effects:
    - {id: Kindle, power: 50}
  shops:
    - {id: 1, items: [Dew drop, Nectar]}
`;

/** Writes the guides into a new folder, and returns that. */
export function makeGuides(): string {
  const folder = scratchFolder();
  function report(name: string, ...words: string[]) {
    romdelve("report", ...words, "-o", join(folder, `${name}.html`));
  }
  function saved(name: string, content: string | Buffer): string {
    writeFileSync(join(folder, name), content);
    return join(folder, name);
  }
  function changed(name: string, change: (image: Buffer) => unknown) {
    const image = readFileSync(DEMO);
    change(image);
    report(name, saved(`${name}.sfc`, image), "--allow-modified", "--against", DEMO);
  }
  report("demo", "--demo");
  report("hack", DEMO, "--edits", saved("hack.yaml", HACK), "--against", DEMO);
  report("short", "--demo", "--edits", saved("short.yaml", "tables: {cave_rules: [{id: 0, last_floor: 30}]}"));
  const prices = Array.from({ length: 25 }, (_, index) => ({ id: 15 + index, price: 2500 }));
  report("alike", "--demo", "--edits", saved("alike.json", JSON.stringify({ tables: { items: prices } })));
  changed("markup", (image) => image.write(MARKUP_NAME, image.indexOf("Dew Slime")));
  changed("unknown", (image) => image.writeUInt8(NOP, PICK_ROUTINE));
  return folder;
}
