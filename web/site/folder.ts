// A dropped folder, which the page keeps as one zip.

import { zipSync } from "fflate";

const MOST_FILES = 10_000;
const MOST_BYTES = 64 << 20;

/** Gives a function that counts each file, and refuses one too many. */
function limit(): (size: number) => true {
  let [files, bytes] = [0, 0];
  return (size) => {
    [files, bytes] = [files + 1, bytes + size];
    if (files <= MOST_FILES && bytes <= MOST_BYTES) return true;
    throw new Error("A folder may have 10,000 files and 64 MiB here. Use the command line for a larger one.");
  };
}

export async function zipFolder(folder: FileSystemDirectoryEntry): Promise<File> {
  const top = await entriesOf(folder);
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
  return new File([zipSync(Object.fromEntries(files), { level: 0 }) as Uint8Array<ArrayBuffer>], `${folder.name}.zip`);
}

async function entriesOf(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const [reader, entries] = [folder.createReader(), [] as FileSystemEntry[]];
  // A browser gives a hundred at a time.
  for (let more; (more = await new Promise<FileSystemEntry[]>(reader.readEntries.bind(reader))).length > 0;) {
    entries.push(...more);
  }
  // A project's history in .git may be far larger than the project.
  return entries.filter((entry) => !entry.name.startsWith("."));
}
