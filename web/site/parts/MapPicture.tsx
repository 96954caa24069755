import { useEffect, useRef, useState } from "preact/hooks";

import { Remark } from "../../guide";
import { useAnswer, useLatest } from "../context";
import { Answered } from "./Answered";
import { Drawing, type Point } from "./Drawing";
import { Notices } from "./fields";

/** Pixels along a tile's edge. */
const TILE = 16;

/** It starts at the `tile`, if there is one. */
export function MapPicture({ map, tile }: { map: number; tile?: Point }) {
  const [isMarked, setMarked] = useState(true);
  const answer = useLatest(useAnswer(`map ${map} ${isMarked}`, (ask) => ask.map(map, isMarked)));
  const top = useRef<HTMLDivElement>(null);
  useEffect(() => tile && top.current?.scrollIntoView(), [tile?.x, tile?.y, Boolean(answer.value)]);
  const spot = tile && { x: (tile.x + 0.5) * TILE, y: (tile.y + 0.5) * TILE };
  return (
    <div ref={top}>
      <Answered answer={answer}>
        {({ png, leftOut }) => (
          <>
            <Drawing key={JSON.stringify(spot)} png={png} name={`map-${map}.png`} alt={`Map ${map}`} spot={spot}>
              <label>
                <input type="checkbox" checked={isMarked} onChange={() => setMarked(!isMarked)} /> Marks
              </label>
            </Drawing>
            {isMarked && (
              <Remark>
                Chests and gifts are yellow, exits blue, monsters red, set battles violet, shops green, and people
                white.
              </Remark>
            )}
            <Notices texts={leftOut} />
          </>
        )}
      </Answered>
    </div>
  );
}
