// Handing a file to the user.

import { strToU8, zipSync } from "fflate";

/** Long enough for a browser to have taken the file. */
const KEPT_MS = 60_000;

export function download(name: string, content: string | Uint8Array): void {
  const blob = new Blob([content as BlobPart], { type: "application/octet-stream" });
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEPT_MS);
}

export function downloadZip(name: string, files: Record<string, string>): void {
  download(name, zipSync(Object.fromEntries(Object.entries(files).map(([file, text]) => [file, strToU8(text)]))));
}

/** A file's name without its ending. */
export function stem(name: string): string {
  return name.replace(/\.[^.]*$/, "");
}
