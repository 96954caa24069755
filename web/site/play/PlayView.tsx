// The floor in a save state.

import { Aside, Notice, Part, Title } from "../../guide";
import type { Now } from "../answers";
import { useAnswer, useOpened } from "../context";
import { Answered } from "../parts/Answered";
import { FloorSheet } from "../parts/FloorSheet";
import { Picker } from "../parts/Picker";
import type { Given } from "../setup";
import { NextFloor } from "./NextFloor";

export function PlayView() {
  const { state } = useOpened().setup;
  return (
    <>
      <Title>Your game</Title>
      <Picker slot="state" label={state ? "Choose another state" : "Choose a save state"} isPrimary={!state}>
        <Aside>
          {state?.name ??
            "Save a state in the Ancient Cave and drop it here, to see your floor and the next. Snes9x, RetroArch, Mesen2, bsnes, Mednafen and ZSNES are read."}
        </Aside>
      </Picker>
      {state && <Played state={state} />}
    </>
  );
}

function Played({ state }: { state: Given }) {
  return (
    <Answered answer={useAnswer("now", (ask) => ask.now(state))}>
      {({ now, warnings }) => (
        <>
          {warnings.map((warning) => (
            <Notice>{warning}</Notice>
          ))}
          {now.place === "floor" ? <ThisFloor state={state} now={now} /> : <p>{whereabouts(now)}</p>}
          {(now.place === "floor" || now.place === "lobby") && <NextFloor state={state} />}
        </>
      )}
    </Answered>
  );
}

function ThisFloor({ state, now }: { state: Given; now: Now }) {
  return (
    <Part title={`You are on floor ${now.floor}`}>
      <div class="card now">
        <FloorSheet floor={now} picture={useAnswer("now, drawn", (ask) => ask.nowPicture(state))} />
      </div>
    </Part>
  );
}

function whereabouts({ place, floor }: Now): string {
  if (place === "final") return `The party is on floor ${floor}, which is the last and a fixed map.`;
  return place === "lobby" ? "The party is in the cave's lobby." : "The party is not in the Ancient Cave.";
}
