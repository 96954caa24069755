// Handing a file to the user.

import { zipSync } from "fflate";

import type { Files } from "./answers";

/** Long enough for a browser to have taken the file. */
const KEPT_MS = 60_000;

export function download(name: string, content: string | Uint8Array): void {
  const blob = new Blob([content as BlobPart], { type: "application/octet-stream" });
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEPT_MS);
}

export function downloadZip(name: string, files: Files["files"]): void {
  download(name, zipSync(Object.fromEntries(files.map((file) => [file.name, file.bytes]))));
}

export const downloadJson = (name: string, data: unknown) => download(name, `${JSON.stringify(data, null, 2)}\n`);

/** A file's name without its ending. */
export function stem(name: string): string {
  return name.replace(/\.[^.]*$/, "");
}
