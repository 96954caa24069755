// Writes the bundle that `romdelve report` embeds. With --check, fails if the committed one differs from its source.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { build } from "esbuild";

import { OPTIONS, WEB, licences } from "./build";

const outdir = join(WEB, "../src/games/lufia2/guide/bundle");
const built = await build({ ...OPTIONS, entryPoints: { guide: "guide/main.tsx" }, outdir, write: false });
const files = [...built.outputFiles, { path: join(outdir, "LICENSES.txt"), text: licences(built.metafile) }];

mkdirSync(outdir, { recursive: true });
for (const { path, text } of files) {
  if (!process.argv.includes("--check")) {
    writeFileSync(path, text);
  } else if (readFileSync(path, "utf8") !== text) {
    console.error(`${path} differs from its source; run \`npm run bundle\` in web/`);
    process.exitCode = 1;
  }
}
