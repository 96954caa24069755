import { Aside } from "../../guide";
import { useWorkbench } from "../context";
import { download } from "../download";
import type { Ask } from "../engine";

/** A monster's picture as the file that can be painted over. */
export function MonsterFile({ monster }: { monster: number }) {
  const workbench = useWorkbench();
  async function save(ask: Ask) {
    const { files, warnings } = await ask.pictures(monster);
    if (!files[0]) throw new Error(warnings.join("\n"));
    download(files[0].name, files[0].bytes);
  }
  return (
    <div class="row">
      <button onClick={() => workbench.make("Making the picture…", save)}>Download its picture</button>
      <Aside>Paint over it, keep its file's name, and drop it on this page.</Aside>
    </div>
  );
}
