import { useState } from "preact/hooks";

import { Notice, Remark } from "../../guide";
import { useAnswer } from "../context";
import { Answered } from "./Answered";
import { Drawing } from "./Drawing";

export function MapPicture({ map }: { map: number }) {
  const [isMarked, setMarked] = useState(true);
  const answer = useAnswer(`map ${map} ${isMarked}`, (ask) => ask.map(map, isMarked));
  return (
    <Answered answer={answer}>
      {({ png, leftOut }) => (
        <>
          <Drawing png={png} name={`map-${map}.png`} alt={`Map ${map}`}>
            <label>
              <input type="checkbox" checked={isMarked} onChange={() => setMarked(!isMarked)} /> Marks
            </label>
          </Drawing>
          {isMarked && (
            <Remark>Chests and gifts are yellow, exits blue, monsters red, set battles violet, and shops green.</Remark>
          )}
          {leftOut.map((reason) => (
            <Notice>{reason}</Notice>
          ))}
        </>
      )}
    </Answered>
  );
}
