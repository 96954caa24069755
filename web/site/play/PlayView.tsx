// The game that is being played, from a save state or a battery save.

import { Notice, Part, Title } from "../../guide";
import type { Whereabouts } from "../answers";
import { useAnswer, useOpened } from "../context";
import { Answered } from "../parts/Answered";
import { Notices } from "../parts/fields";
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
      {({ warnings, ...where }) => (
        <>
          <Notices texts={warnings} />
          {where.now.place === "floor" ? <ThisFloor state={state} {...where} /> : <p>{where.heading}</p>}
          {["floor", "lobby"].includes(where.now.place) && (
            <NextFloor state={state} isInLobby={where.now.place === "lobby"} />
          )}
        </>
      )}
    </Answered>
  );
}

function ThisFloor({ state, now, heading, enemy_states }: { state: Given } & Omit<Whereabouts, "warnings">) {
  const picture = useAnswer("now, drawn", (ask) => ask.nowPicture(state));
  return (
    <Part title={heading}>
      <div class="card now">
        <FloorSheet floor={now} picture={picture} enemyStates={enemy_states} />
        <a href="#battle?from=state">Your chance against each of them</a>
      </div>
    </Part>
  );
}
