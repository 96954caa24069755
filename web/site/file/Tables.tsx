// Downloading the tables, and the guide as a file.

import { useState } from "preact/hooks";

import { Notice, Remark } from "../../guide";
import { useOpened, useWorkbench } from "../context";
import { download, downloadZip, stem } from "../download";

const FORMATS = ["YAML", "JSON", "CSV"];

export function Tables() {
  const workbench = useWorkbench();
  const { setup, summary, engine, guide } = useOpened();
  const [chosen, choose] = useState("");
  const [warnings, setWarnings] = useState<string[]>([]);
  const table = summary.tables.find((name) => name === chosen);

  async function saveTables(ending: string) {
    const { files, warnings } = await engine.ask.tables(table, ending);
    setWarnings(warnings);
    if (table) Object.entries(files).forEach(([name, text]) => download(name, text));
    else downloadZip(`${stem(setup.dump.name)}-${ending}.zip`, files);
  }

  const saveGuide = async () => download(`${stem(setup.dump.name)}-guide.html`, await engine.ask.guidePage());

  return (
    <>
      <div class="row">
        <select aria-label="Table" value={table ?? ""} onChange={(event) => choose(event.currentTarget.value)}>
          <option value="">Every table, zipped</option>
          {summary.tables.map((name) => (
            <option value={name}>{name}</option>
          ))}
        </select>
        {FORMATS.map((format) => (
          <button onClick={() => workbench.run("Reading the tables…", () => saveTables(format.toLowerCase()))}>
            {format}
          </button>
        ))}
      </div>
      {warnings.map((warning) => (
        <Notice>{warning}</Notice>
      ))}
      {summary.is_lufia2 && (
        <Remark>
          To make a hack, change some values in a table, and drop its file here again. A CSV file has to keep its
          table's name.
        </Remark>
      )}
      {guide && (
        <div class="row">
          <button onClick={() => workbench.run("Making the guide…", saveGuide)}>Download the guide as one file</button>
        </div>
      )}
    </>
  );
}
