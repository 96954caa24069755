import type { ComponentChildren } from "preact";

import { MoreRows, usePlace, useShownRows } from "../../guide";
import type { Floor } from "../answers";
import { useAnswer } from "../context";
import type { Ask } from "../engine";
import { FloorSheet, contents } from "./FloorSheet";

interface Props<Row> {
  floors: Row[];
  /** What tells a floor from those of any other list. */
  keyOf: (floor: Row) => string;
  heading: (floor: Row) => ComponentChildren;
  draw: (ask: Ask, floor: Row) => Promise<Uint8Array>;
}

const SHOWN_AT_FIRST = 50;

/** Floors with their chests. The address says which one of them is shown whole. */
export function FloorList<Row extends Floor>({ floors, keyOf, heading, draw }: Props<Row>) {
  const journey = usePlace();
  const shown = useShownRows(SHOWN_AT_FIRST);
  return (
    <ul class="floor-list">
      {floors.slice(0, shown).map((floor, index) => {
        const isShown = journey.place.options.show === `${index + 1}`;
        return (
          <li class="card">
            <div class="line">
              <div>
                <div>{heading(floor)}</div>
                <div class="holds">{contents(floor)}</div>
              </div>
              {floor.stairs && (
                <button aria-expanded={isShown} onClick={() => journey.adjust({ show: isShown ? "" : `${index + 1}` })}>
                  Map
                </button>
              )}
            </div>
            {isShown && floor.stairs && <Shown floor={floor} name={keyOf(floor)} draw={(ask) => draw(ask, floor)} />}
          </li>
        );
      })}
      {shown < floors.length && (
        <li>
          <MoreRows shown={shown} all={floors.length} />
        </li>
      )}
    </ul>
  );
}

function Shown(props: { floor: Floor; name: string; draw: (ask: Ask) => Promise<Uint8Array> }) {
  return <FloorSheet floor={props.floor} picture={useAnswer(props.name, props.draw)} />;
}
