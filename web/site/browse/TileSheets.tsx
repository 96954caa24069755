// The tiles that a spec describes, unpacked by the cartridge's own code.

import { MoreRows, Remark, Title, counted, useShownRows } from "../../guide";
import type { Files } from "../answers";
import { useJob } from "../context";
import { download } from "../download";
import { PictureDownload } from "../file/Tables";
import { usePngAddress } from "../parts/Drawing";
import { Working } from "../parts/Working";

export function TileSheets() {
  const [job, restart] = useJob<Files>("tiles", "", async (ask, show) => show(await ask.pictures()));
  const shown = useShownRows(60);
  return (
    <>
      <Title>Tile sheets</Title>
      <Working job={job} restart={restart} doing="Unpacking…">
        {({ files }) =>
          files.length === 0 ? (
            <Remark>This game's spec has no field of tiles.</Remark>
          ) : (
            <>
              <div class="row">
                <PictureDownload label={`Download ${counted(files.length, "sheet")}`} />
              </div>
              <div class="tiles">
                {files.slice(0, shown).map((file) => (
                  <TileSheet key={file.name} {...file} />
                ))}
              </div>
              <MoreRows shown={shown} all={files.length} />
            </>
          )
        }
      </Working>
    </>
  );
}

const TileSheet = ({ name, bytes }: Files["files"][number]) => (
  <figure class="card">
    <button onClick={() => download(name, bytes)}>{name}</button>
    <img src={usePngAddress(bytes)} alt={name} />
  </figure>
);
