// Downloading the tables, the pictures, and the guide as a file.

import { useState } from "preact/hooks";

import { Remark } from "../../guide";
import type { Files } from "../answers";
import { useOpened, useWorkbench } from "../context";
import { download, downloadZip, stem } from "../download";
import type { Ask } from "../engine";
import { Notices } from "../parts/fields";

const FORMATS = { YAML: "yaml", JSON: "json", CSV: "csv", Workbook: "xlsx" };

export function Tables() {
  const workbench = useWorkbench();
  const { setup, summary, guide } = useOpened();
  const [chosen, choose] = useState("");
  const saveGuide = async (ask: Ask) => download(`${stem(setup.dump.name)}-guide.html`, await ask.guidePage());
  return (
    <>
      <div class="row">
        <select aria-label="Table" value={chosen} onChange={(event) => choose(event.currentTarget.value)}>
          <option value="">Every table</option>
          {summary.tables.map((name) => (
            <option value={name}>{name}</option>
          ))}
        </select>
        <TableDownloads table={summary.tables.find((name) => name === chosen)} />
      </div>
      <Remark>
        You can also <a href={`#tables/${chosen}`}>browse them</a>.{" "}
        {summary.is_editable &&
          "To make a hack, change some values in a table, and drop its file here again. A CSV file has to keep its table's name."}
      </Remark>
      {guide && (
        <div class="row">
          <button onClick={() => workbench.make("Making the guide…", saveGuide)}>Download the guide as one file</button>
          <PictureDownload label="Download the monsters' pictures" />
        </div>
      )}
    </>
  );
}

/** A button that downloads some files, and says what they lack. */
function Download(props: { label: string; make: (ask: Ask) => Promise<Files>; save: (files: Files["files"]) => void }) {
  const workbench = useWorkbench();
  const [warnings, setWarnings] = useState<string[]>([]);
  async function make(ask: Ask) {
    const { files, warnings } = await props.make(ask);
    setWarnings(warnings);
    props.save(files);
  }
  return (
    <>
      <button onClick={() => workbench.make("Making the files…", make)}>{props.label}</button>
      <Notices texts={warnings} />
    </>
  );
}

/** Without a `table`, they are for all. */
export function TableDownloads({ table }: { table?: string }) {
  const game = stem(useOpened().setup.dump.name);
  function save(ending: string, files: Files["files"]) {
    if (!table && ending !== "xlsx") return downloadZip(`${game}-${ending}.zip`, files);
    for (const { bytes } of files) download(`${table ?? game}.${ending}`, bytes);
  }
  return (
    <>
      {Object.entries(FORMATS).map(([label, ending]) => (
        <Download label={label} make={(ask) => ask.tables(table, ending)} save={(files) => save(ending, files)} />
      ))}
    </>
  );
}

export function PictureDownload({ label }: { label: string }) {
  const name = `${stem(useOpened().setup.dump.name)}-pictures.zip`;
  return <Download label={label} make={(ask) => ask.pictures()} save={(files) => downloadZip(name, files)} />;
}
