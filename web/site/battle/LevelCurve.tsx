// The level that a party needs on each floor and for each boss, beside the unchanged game.

import { useMemo } from "preact/hooks";

import { Card, type Column, Fold, Part, Remark, Table, Tag, addressOf, names, placeAt, usePlace } from "../../guide";
import type { BattleChoices, Curve, CurveRow } from "../answers";
import { useJob } from "../context";
import { downloadJson } from "../download";
import { Answered } from "../parts/Answered";
import { Drawing } from "../parts/Drawing";
import { Notices } from "../parts/fields";
import { Working } from "../parts/Working";
import { useChoices } from "./BattleView";
import { stages, useRuns } from "./Fight";
import { fileOf, teamOf } from "./fighters";

export function LevelCurve() {
  return (
    <Part title="The level that a party needs">
      <Card>
        <Answered answer={useChoices()}>{(choices) => <Measuring choices={choices} />}</Answered>
      </Card>
    </Part>
  );
}

function Measuring({ choices }: { choices: BattleChoices }) {
  const { options } = placeAt(usePlace().latest("battle"));
  const [team, runs] = [teamOf(options.team, choices), useRuns(100)];
  const [job, start] = useJob<Curve>(
    "curve",
    JSON.stringify([team, runs]),
    async (ask, show) => {
      for (const count of stages(10, runs)) show(await ask.battleCurve({ file: fileOf(team) }, count));
    },
    false,
  );
  const members = team.party.flatMap(({ character }) => choices.characters.filter(({ id }) => id === character));
  return (
    <>
      <Remark>
        This fights every floor and boss at rising levels, with {names(members)} attacking in{" "}
        <a href={addressOf({ view: "battle", id: "", options: { ...options, from: "lists" } })}>
          the gear that you choose
        </a>
        . A rough answer comes first, and the whole takes some minutes.
      </Remark>
      {!job && (
        <button class="primary" onClick={start}>
          Measure it
        </button>
      )}
      <Working job={job} restart={start} doing="Fighting…">
        {(curve) => <Measured curve={curve} />}
      </Working>
    </>
  );
}

function Measured({ curve: { heading, chart, jumps, remarks, data } }: { curve: Curve }) {
  const png = useMemo(() => Uint8Array.from(chart), [chart]);
  const jump = (row: CurveRow) => jumps[data.rows.indexOf(row)];
  const level = (level?: number | null) => (level === null ? "none" : level);
  const columns: Column<CurveRow>[] = [
    { name: "Foes", cell: (row) => row.foes.replace(":", " ") },
    {
      name: "Level",
      isNumber: true,
      cell: (row) => [jump(row) && <Tag tone="warm">+{jump(row)}</Tag>, level(row.level)],
    },
    ...(data.other_image ? [{ name: "Before", isNumber: true, cell: (row: CurveRow) => level(row.other_level) }] : []),
    { name: "Monsters", cell: (row) => row.against },
  ];
  return (
    <div class="curve">
      <h3>{heading}</h3>
      <Notices texts={remarks} />
      <Drawing png={png} name="curve.png" alt="The level that is needed on each floor and for each boss">
        <button onClick={() => downloadJson("curve.json", data)}>Curve as JSON</button>
      </Drawing>
      <Fold title="The same as a table">
        <Table label="Levels" columns={columns} rows={data.rows} />
      </Fold>
    </div>
  );
}
