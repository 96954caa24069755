// The game that is being played, from a save state or a battery save.

import { Notice, Part, Title } from "../../guide";
import type { Now } from "../answers";
import { useAnswer, useOpened } from "../context";
import { Answered } from "../parts/Answered";
import { FloorSheet } from "../parts/FloorSheet";
import { PlayedPicker, useSource } from "../parts/played";
import type { Given } from "../setup";
import { FirstFloor } from "./FirstFloor";
import { NextFloor } from "./NextFloor";

export function PlayView() {
  const { setup, guide } = useOpened();
  const { source, select } = useSource(["state", "save"]);
  return (
    <>
      <Title>Your game</Title>
      <PlayedPicker
        kinds={["state", "save"]}
        invitation="Save a state in the Ancient Cave and drop it here, to see your floor and steer the next. Snes9x, RetroArch, Mesen2, bsnes, Mednafen and ZSNES are read. A battery save (.srm) tells of the first floor only."
      />
      <div class="fields">{select("Start from")}</div>
      {guide?.multiworld && <Notice>{guide.multiworld}</Notice>}
      {source === "state" && setup.state && <Played state={setup.state} />}
      {source === "save" && setup.save && <FirstFloor save={setup.save} />}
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
          {(now.place === "floor" || now.place === "lobby") && (
            <NextFloor state={state} isInLobby={now.place === "lobby"} />
          )}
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
        <a href="#battle?from=state">Your chance against each of them</a>
      </div>
    </Part>
  );
}

function whereabouts({ place, floor }: Now): string {
  if (place === "final") return `The party is on floor ${floor}, which is the last and a fixed map.`;
  return place === "lobby"
    ? "The party is in the cave's lobby."
    : "The party is not in the Ancient Cave. Save a state in its lobby, one step from the circle, or on a floor.";
}
