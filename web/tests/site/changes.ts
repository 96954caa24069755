// Patches, seeds and edits, and the files that come of them.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, readFileSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";

import { unzipSync, zipSync } from "fflate";

import { type Test, runRomdelve, scratchFolder } from "../browser";
import { DEMO, POND, arrive, choose, download, downloadsTheSame, drop, dropFolder, fixture } from "./visit";
import { md5Of, openDemo, refusesLike, saved, upload, written } from "./visit";

const EDITS = fixture("edits/rebalance.yaml");

/** An Archipelago patch that grows the demo to 3 MiB, and signs it as a seed whose first floor is 8. */
function seed(): Uint8Array {
  const demo = readFileSync(DEMO);
  const added = Buffer.alloc((3 << 20) - demo.length);
  added.write("ArchipelagoLufia\x19\0\0\0\0\x08", 0x28_0000 - demo.length);
  const numbers = (...values: number[]) => Buffer.from(BigInt64Array.from(values, BigInt).buffer);
  const packed = (input: Buffer) => execFileSync("bzip2", { input });
  const [steps, differences] = [packed(numbers(demo.length, added.length, 0)), packed(Buffer.alloc(demo.length))];
  const sizes = numbers(steps.length, differences.length, 3 << 20);
  const base_checksum = createHash("md5").update(demo).digest("hex");
  const manifest = { game: "Invented Cave", procedure: [["apply_bsdiff4", ["delta.bsdiff4"]]], base_checksum };
  return zipSync({
    "archipelago.json": Buffer.from(JSON.stringify(manifest)),
    "delta.bsdiff4": Buffer.concat([Buffer.from("BSDIFF40"), sizes, steps, differences, packed(added)]),
  });
}

/** An IPS patch of one byte, which gives no sign of the header that it was made for. */
function caveStartingWith(formation: number): string {
  const record = Buffer.from([0x0a, 0x59, 0x5c, 0, 1, formation]);
  return saved(`cave-${formation}.ips`, Buffer.concat([Buffer.from("PATCH"), record, Buffer.from("EOF")]));
}

export function changing(test: Test): void {
  test("edits and a picture give the command line's image, patches, changes and guide", async (tab) => {
    const [edits, art] = [fixture("hack/mint.yaml"), fixture("hack/art")];
    const hack = [DEMO, "--edits", edits, "--sprites", art];
    await openDemo(tab);
    await drop(tab, `${art}/024-mint-slime.png`, edits);
    await tab.sees(".differences", /monsters/);
    const buttons = { sfc: "Download the image", bps: "BPS patch", ips: "IPS patch" };
    for (const [ending, button] of Object.entries(buttons)) {
      await downloadsTheSame(tab, button, `demo-mint.${ending}`, written(`a.${ending}`, "patch", ...hack, "-o"));
    }
    await tab.click("label", "With a copier header");
    await downloadsTheSame(tab, "IPS patch", "demo-mint.ips", written("a.ips", "patch", ...hack, "--header", "-o"));
    await tab.sees(".result", md5Of(written("a.smc", "patch", ...hack, "--header", "-o")));
    const changes = await download(tab, "Changes as JSON", "demo-mint.json");
    assert.equal(String(changes), String(runRomdelve("diff", ...hack, "--format", "json").stdout));
    const guide = written("a.html", "report", ...hack, "--against", DEMO, "-o");
    await downloadsTheSame(tab, "Download the guide", "demo-guide.html", guide);
    await tab.click("a", "Read the changes");
    await tab.sees("main", /Mint Slime/);
  });

  test("a zipped project gives the command line's build, and one that needs Asar says so", async (tab) => {
    const folder = fixture("hack");
    const paths = readdirSync(folder, { recursive: true, encoding: "utf8" });
    const files = paths.filter((path) => statSync(join(folder, path)).isFile());
    const zip = zipSync(Object.fromEntries(files.map((path) => [`mint/${path}`, readFileSync(join(folder, path))])));
    const built = written("built", "build", "--demo", "--project", folder, "-o");
    await openDemo(tab);
    await drop(tab, saved("mint.zip", zip));
    await downloadsTheSame(tab, "BPS patch", "demo-mint.bps", join(built, "mint.bps"));

    const manifest = Buffer.from("{project: 1, name: fast, steps: [{asm: a.asm}]}");
    await drop(tab, saved("fast.zip", zipSync({ "romdelve.yaml": manifest, "a.asm": Buffer.from("lorom") })));
    await tab.sees(".status [role=alert]", /fast\.zip.*on the command line/);
    await tab.sees(".applied b", "mint.zip");
  });

  test("a project's folder gives the same, and any other folder is named", async (tab) => {
    const built = written("built", "build", "--demo", "--project", fixture("hack"), "-o");
    await openDemo(tab);
    const folder = join(scratchFolder(), "hack");
    cpSync(fixture("hack"), folder, { recursive: true });
    cpSync(built, join(folder, "build"), { recursive: true });
    await dropFolder(tab, folder);
    await downloadsTheSame(tab, "BPS patch", "demo-hack.bps", join(built, "mint.bps"));
    await dropFolder(tab, fixture("hack/art"));
    await tab.sees(".status [role=alert]", /^art is a folder, but neither a project nor/);
  });

  test("the page's own workbook and zip of tables come back as edits", async (tab) => {
    const hack = [DEMO, "--edits", EDITS];
    const image = md5Of(written("a.sfc", "patch", ...hack, "-o"));
    await openDemo(tab, "File");
    await tab.select("[aria-label=Table]", "monsters");
    const book = unzipSync(await download(tab, "Workbook", "monsters.xlsx"));
    const strings = String(Buffer.from(book["xl/sharedStrings.xml"] ?? [])).replace("Dusk Moth", "Dawn Moth");
    const edited = saved("monsters.xlsx", zipSync({ ...book, "xl/sharedStrings.xml": Buffer.from(strings) }));
    await drop(tab, edited);
    await tab.sees(".result", md5Of(written("b.sfc", "patch", DEMO, "--edits", edited, "-o")));
    await tab.sees(".differences", /monsters 1 changed/);
    await tab.click("button", "Remove");
    await tab.sees(".result", []);
    await drop(tab, saved("tables.zip", zipSync({ "tables/rebalance.yaml": readFileSync(EDITS) })));
    await tab.sees(".result", image);
  });

  test("a cut dump or another game is no hack", async (tab) => {
    await openDemo(tab, "File");
    await choose(tab, "changes", saved("cut.sfc", readFileSync(DEMO).subarray(0, 0x4_0000)));
    await tab.sees(".status [role=alert]", /^cut\.sfc: .*cut/);
    await choose(tab, "changes", POND);
    await tab.sees(".status [role=alert]", /^pond\.sfc: this is ".+", but a hack of .+ is needed/);
    await tab.sees(".applied li", []);
  });

  test("a monster's picture is the command line's", async (tab) => {
    const folder = written("art", "sprites", "--demo", "--monster", "0", "-o");
    await openDemo(tab, "Bestiary");
    await tab.click("tbody a", "Dew Slime");
    await downloadsTheSame(tab, "Download its picture", "000-dew-slime.png", join(folder, "000-dew-slime.png"));
  });

  test("a patch can be dropped with its dump, and removed again", async (tab) => {
    const patch = written("hack.bps", "patch", DEMO, "--edits", EDITS, "-o");
    await arrive(tab);
    await drop(tab, patch, DEMO);
    await downloadsTheSame(
      tab,
      "Download the image",
      "demo-hack.sfc",
      written("a.sfc", "patch", DEMO, "--edits", EDITS, "-o"),
    );
    await tab.click("button", "Remove");
    await tab.sees(".result", []);
    await tab.click("nav a", "Bestiary");
    await tab.find("tbody a", "Dusk Moth");
  });

  test("edits are told by their content, whatever the file is called", async (tab) => {
    await openDemo(tab);
    await drop(tab, saved("mine.txt", readFileSync(EDITS)));
    await tab.sees(".differences", /monsters/);
  });

  test("an IPS patch can be marked as made for a copier header", async (tab) => {
    const patch = written("headered.ips", "patch", DEMO, "--edits", fixture("edits/monsters.csv"), "--header", "-o");
    const image = written("a.sfc", "patch", DEMO, "--patch", patch, "--patch-header", "-o");
    await openDemo(tab, "File");
    await choose(tab, "changes", patch);
    await tab.sees(".status [role=alert]", /headered\.ips: .*seems to be for a dump with a copier header/);
    await tab.sees(".applied li", []);
    await tab.click("button", "It is for a copier header");
    await tab.sees(".result", md5Of(image));
    await drop(tab, patch);
    await tab.sees("[role=status]", "");
    await tab.find(".applied :checked");
    await tab.click("label", "IPS made for a copier header");
    await tab.sees(".result", md5Of(written("b.sfc", "patch", DEMO, "--patch", patch, "--no-patch-header", "-o")));
  });

  test("a small IPS patch on a dump with a copier header waits until its header is stated", async (tab) => {
    const dump = saved("headered.smc", Buffer.concat([Buffer.alloc(512), readFileSync(DEMO)]));
    const patch = caveStartingWith(9);
    await arrive(tab);
    await drop(tab, dump, patch);
    await tab.sees(".status [role=alert]", /the dump has a copier header/);
    await tab.click("button", "It is for no header");
    await tab.sees(".result", md5Of(written("a.sfc", "patch", dump, "--patch", patch, "--no-patch-header", "-o")));
  });

  test("a patch that overlaps another is refused, unless it is said to be an add-on", async (tab) => {
    const [first, second] = [caveStartingWith(9), caveStartingWith(7)];
    const both = [DEMO, "--patch", first, "--patch", second];
    await openDemo(tab, "File");
    await choose(tab, "changes", first, second);
    await tab.sees(".status [role=alert]", /cave-7\.ips: it overlaps cave-9\.ips.*\$94:D95C/);
    await tab.sees(".applied li", []);
    await tab.click("button", "It is an add-on: put it on top");
    await tab.sees(".result", md5Of(written("a.sfc", "patch", ...both, "--allow-overlap", "-o")));
  });

  test("an export of the dump changes only what was edited in a patched game", async (tab) => {
    const sheet = String(runRomdelve("extract", DEMO, "--table", "monsters", "--format", "csv").stdout);
    const edits = saved("monsters.csv", sheet.replace("Dusk Moth", "Dawn Moth"));
    const patch = written("hack.bps", "patch", DEMO, "--edits", EDITS, "-o");
    const rename = saved("rename.yaml", "tables: {monsters: [{id: 1, name: Dawn Moth}]}");
    await openDemo(tab, "File");
    await choose(tab, "changes", patch, edits);
    await tab.sees(".result", md5Of(written("a.sfc", "patch", DEMO, "--patch", patch, "--edits", rename, "-o")));
  });

  test("an export of another image waits for that image", async (tab) => {
    const hack = written("other.sfc", "patch", DEMO, "--edits", EDITS, "-o");
    const sheet = runRomdelve("extract", hack, "--allow-modified", "--table", "monsters", "--format", "csv").stdout;
    const edits = saved("monsters.csv", String(sheet).replace("Garden Wyrm", "Garden Worm"));
    await openDemo(tab, "File");
    await choose(tab, "changes", edits);
    await tab.sees(".status [role=alert]", /monsters\.csv: it was exported from another image/);
    await upload(tab, ".status input[type=file]", hack);
    await tab.sees(".result", md5Of(written("a.sfc", "patch", DEMO, "--edits", edits, "--base", hack, "-o")));
  });

  test("only an IPS patch is asked about a copier header, whatever the files are called", async (tab) => {
    const made = (name: string) => readFileSync(written(name, "patch", DEMO, "--edits", EDITS, "-o"));
    await openDemo(tab, "File");
    await choose(tab, "changes", saved("first.ips", made("a.bps")), saved("second.bps", made("a.ips")));
    await tab.sees(".applied b", ["first.ips", "second.bps"]);
    await tab.sees(".applied li:has(label) b", ["second.bps"]);
  });

  test("a finished hack's image becomes a patch", async (tab) => {
    const image = written("mine.sfc", "patch", DEMO, "--edits", EDITS, "-o");
    await openDemo(tab, "File");
    await choose(tab, "changes", image);
    await downloadsTheSame(tab, "BPS patch", "demo-mine.bps", written("a.bps", "patch", DEMO, image, "-o"));
  });

  test("an Archipelago seed gives its image, and a guide that starts on its first floor", async (tab) => {
    const patch = saved("seed.apl2ac", seed());
    await openDemo(tab);
    await drop(tab, patch);
    await tab.sees(".result", /Archipelago/);
    await tab.sees(".applied label", []);
    await downloadsTheSame(
      tab,
      "Download the image",
      "demo-seed.sfc",
      written("a.sfc", "patch", DEMO, "--patch", patch, "-o"),
    );
    await tab.click("nav a", "Floors");
    await tab.sees("h1", "Floor 8");
  });

  test("bad edits and a damaged patch get the library's message, and change nothing", async (tab) => {
    const mistakes = fixture("edits/mistakes.yaml");
    const cut = saved("cut.ips", "PATCH\0\0\0\0\x09abc");
    await openDemo(tab, "File");
    await choose(tab, "changes", mistakes);
    await refusesLike(tab, mistakes, "diff", DEMO, "--edits", mistakes);
    await choose(tab, "changes", cut);
    await refusesLike(tab, cut, "diff", DEMO, "--patch", cut);
    await tab.sees(".applied li", []);
    await choose(tab, "changes", EDITS);
    await tab.sees(".applied b", "rebalance.yaml");
  });
}
