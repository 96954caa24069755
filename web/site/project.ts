// A project, which the page keeps as one zip, whether it came as that or as a folder.

import { unzipSync, zipSync } from "fflate";

const MANIFEST = "romdelve.yaml";
const MOST_FILES = 10_000;
const MOST_BYTES = 64 << 20;

const isHidden = (path: string) => path.split("/").some((name) => name.startsWith(".") || name === "__MACOSX");

/** Gives a function that counts each file, and refuses one too many. */
function limit(): (size: number) => true {
  let [files, bytes] = [0, 0];
  return (size) => {
    [files, bytes] = [files + 1, bytes + size];
    if (files <= MOST_FILES && bytes <= MOST_BYTES) return true;
    throw new Error("a project may have 10,000 files and 64 MiB here; build a larger one on the command line");
  };
}

/** The folder within the zip that has the manifest, if it is a zip and has one. */
export function rootOf(zip: Uint8Array): string | undefined {
  const paths: string[] = [];
  try {
    unzipSync(zip, { filter: ({ name }) => paths.push(name) < 0 });
  } catch {
    return undefined;
  }
  const manifests = paths.filter((path) => path.split("/").at(-1) === MANIFEST && !isHidden(path));
  return manifests.sort((one, other) => one.length - other.length)[0]?.slice(0, -MANIFEST.length);
}

/** Each file of a project, with its path from the manifest's folder. */
export function filesOf(zip: Uint8Array): [string, Uint8Array][] {
  const [root, count] = [rootOf(zip) ?? "", limit()];
  const isWanted = (path: string) => path.startsWith(root) && !path.endsWith("/") && !isHidden(path);
  const files = unzipSync(zip, { filter: ({ name, originalSize }) => isWanted(name) && count(originalSize) });
  return Object.entries(files).map(([path, bytes]) => [path.slice(root.length), bytes]);
}

/** A dropped folder, which must be a project. */
export async function zipFolder(folder: FileSystemDirectoryEntry): Promise<File> {
  const top = await entriesOf(folder);
  if (!top.some((entry) => entry.name === MANIFEST)) {
    throw new Error(`${folder.name} is a folder, but no project, since it has no ${MANIFEST}. Drop the files in it.`);
  }
  const [files, count] = [new Map<string, Uint8Array>(), limit()];
  for (let entry; (entry = top.pop());) {
    if (entry.isDirectory) {
      top.push(...(await entriesOf(entry as FileSystemDirectoryEntry)));
    } else {
      const file = await new Promise<File>((entry as FileSystemFileEntry).file.bind(entry));
      count(file.size);
      files.set(entry.fullPath.slice(1), new Uint8Array(await file.arrayBuffer()));
    }
  }
  return new File([zipSync(Object.fromEntries(files), { level: 0 }) as Uint8Array<ArrayBuffer>], folder.name);
}

async function entriesOf(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const [reader, entries] = [folder.createReader(), [] as FileSystemEntry[]];
  // A browser gives a hundred at a time.
  for (let more; (more = await new Promise<FileSystemEntry[]>(reader.readEntries.bind(reader))).length > 0;) {
    entries.push(...more);
  }
  return entries.filter((entry) => !isHidden(entry.name));
}
