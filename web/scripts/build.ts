// What the guide's bundle and the site share: how sources are bundled, and the notices that must go with them.

import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

import type { BuildOptions, Metafile } from "esbuild";

export const WEB = fileURLToPath(new URL("..", import.meta.url));

export const OPTIONS = {
  absWorkingDir: WEB,
  bundle: true,
  minify: true,
  metafile: true,
  legalComments: "none",
  target: ["chrome111", "firefox121", "safari16.4"],
} satisfies BuildOptions;

/** The name, version and licence of each package that went into a bundle. */
export function licences({ inputs }: Metafile): string {
  const folders = Object.keys(inputs).flatMap((path) => path.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []);
  return [...new Set(folders)]
    .sort()
    .map((folder) => notice(join(WEB, folder)))
    .join("\n");
}

function notice(folder: string): string {
  const read = (file: string) => readFileSync(join(folder, file), "utf8");
  const { name, version } = JSON.parse(read("package.json")) as { name: string; version: string };
  const licence = readdirSync(folder).find((file) => /^licen[cs]e/i.test(file));
  if (!licence) throw new Error(`${name} has no licence file`);
  return `${name} ${version}\n\n${read(licence).replaceAll("\r", "").trim()}\n`;
}
