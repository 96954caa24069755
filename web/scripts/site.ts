// Puts the site together in the folder that is given. web/build-site runs this once it has made the module.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { copyFileSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

import { build } from "esbuild";

import { OPTIONS, WEB, licences } from "./build";

interface Crate {
  name: string;
  version: string;
  license: string;
  manifest_path: string;
}

const cargo = (words: string) => String(execFileSync("cargo", words.split(" "), { cwd: WEB, maxBuffer: 1 << 28 }));

/** The licences of the crates that go into the module. */
function crateLicences(): string {
  const target = "wasm32-unknown-unknown";
  const tree = cargo(`tree --package romdelve-web --target ${target} --edges normal,no-proc-macro --prefix none`);
  const { packages } = JSON.parse(cargo(`metadata --format-version 1 --filter-platform ${target}`));
  const isUsed = ({ name, version }: Crate) => `\n${tree}`.includes(`\n${name} v${version}`);
  return (packages as Crate[]).filter(isUsed).map(notice).join("\n");
}

function notice({ name, version, license, manifest_path }: Crate): string {
  const files = readdirSync(dirname(manifest_path), { withFileTypes: true });
  const texts = files
    .filter((file) => file.isFile() && /^(licen[cs]e|copying)/i.test(file.name))
    .map((file) => readFileSync(join(dirname(manifest_path), file.name), "utf8").trim());
  return `${[`${name} ${version} (${license})`, ...texts].join("\n\n")}\n`;
}

const [, , outdir = "."] = process.argv;

/** Writes a file under a name that holds its hash, and gives that name. */
function writeHashed(name: string, content: Uint8Array): string {
  const hashed = name.replace(".", `-${createHash("sha256").update(content).digest("hex").slice(0, 12)}.`);
  writeFileSync(join(outdir, hashed), content);
  return hashed;
}

const worker = await build({
  ...OPTIONS,
  entryPoints: ["site/worker.ts"],
  write: false,
  // The generated script uses it only to find the module, which the page hands over instead.
  logOverride: { "empty-import-meta": "silent" },
});
const module = (name: string) => writeHashed(name, readFileSync(join(WEB, "site/generated", name)));
mkdirSync(outdir, { recursive: true });
const files = {
  light: module("light.wasm"),
  whole: module("whole.wasm"),
  worker: writeHashed("worker.js", Buffer.concat(worker.outputFiles.map((file) => file.contents))),
};
const { metafile } = await build({
  ...OPTIONS,
  entryPoints: { site: "site/main.tsx" },
  outdir,
  define: { FILES: JSON.stringify(files) },
});
copyFileSync(join(WEB, "site/index.html"), join(outdir, "index.html"));
writeFileSync(join(outdir, "licences.txt"), `${crateLicences()}\n${licences(metafile)}`);
