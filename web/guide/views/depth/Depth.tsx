// Enemy strength against depth. All the charts give their numbers for the one floor that is chosen.

import { useBook, usePlace, useSurroundings } from "../../context";
import type { Chart, Spread } from "../../data/guide";
import { type FloorChoice, FloorControls, useFloorChoice } from "../../parts/controls";
import { grouped } from "../../parts/format";
import { Notice, Part, Remark, Title, Toolbar, commas, lines } from "../../parts/layout";
import { FloorLink, addressFor, floorLinks } from "../../parts/links";
import { type Column, Table } from "../../parts/Table";
import { numberWithin, placeAt } from "../../place/address";
import { Plot } from "./Plot";

const rounded = (value: number) => (value < 100 ? value.toFixed(1) : grouped(Math.round(value)));
const times = (ratio: number) => `×${ratio.toFixed(2)}`;

export function Depth() {
  const { guide } = useBook();
  const { LevelCurve } = useSurroundings().tools;
  const { charts, comparison, first_floor: first, last_floor: last } = guide;
  const journey = usePlace();
  const named = numberWithin(journey.place.id || placeAt(journey.latest("floor")).id, first, last) ?? first;
  const choice = useFloorChoice(first, last, named, (floor) => journey.step("depth", `${floor}`, true));
  return (
    <>
      <Toolbar>
        <div class="stepper">
          <FloorControls {...choice} />
        </div>
        <a class="button" href={addressFor("floor", choice.floor)}>
          Open floor {choice.floor}
        </a>
      </Toolbar>
      <Title>Enemies against depth</Title>
      {charts.length === 0 ? (
        <Notice>There is no chart, because this image has changed code that could affect a floor's enemies.</Notice>
      ) : (
        <Remark>
          The line is the mean of a floor's monsters, and the band runs from the lowest to the highest.{" "}
          {comparison && `The broad orange line is the mean in ${comparison.against}. `}
          Touch a chart, or use the floor's box or the arrow keys, for a floor's numbers.
        </Remark>
      )}
      {comparison && <Gaps charts={charts} against={comparison.against} />}
      {LevelCurve && <LevelCurve />}
      <div class="charts">
        {charts.map((chart) => (
          <Figure chart={chart} choice={choice} />
        ))}
      </div>
    </>
  );
}

const isCompared = (chart: Chart) => chart.floors.some((spread) => spread.earlier_mean !== null);

function Gaps({ charts, against }: { charts: Chart[]; against: string }) {
  const widest = ({ gaps: [gap] }: Chart) => Math.max(gap?.ratio ?? 1, 1 / (gap?.ratio ?? 1));
  const rows = charts.filter(isCompared).sort((a, b) => widest(b) - widest(a));
  const gap = ({ ratio, floors }: Chart["gaps"][number]) => [<b>{times(ratio)}</b>, " on ", floorLinks(floors)];
  const columns: Column<Chart>[] = [
    { name: "Mean", cell: (chart) => chart.title },
    {
      name: "Furthest apart",
      cell: ({ gaps }) => (gaps.length > 0 ? lines(gaps.map(gap)) : "the same throughout"),
    },
  ];
  return rows.length === 0 ? null : (
    <Part title={`Against ${against}`}>
      <Table label={`Against ${against}`} columns={columns} rows={rows} />
    </Part>
  );
}

function Figure({ chart, choice }: { chart: Chart; choice: FloorChoice }) {
  const against = useBook().guide.comparison?.against;
  const on = (floor: number) => chart.floors[floor - choice.first];
  function rise(floor: number) {
    const step = (value: (spread: Spread) => number | null) =>
      [on(floor - 1), on(floor)].map((spread) => rounded((spread && value(spread)) ?? 0)).join(" → ");
    const earlier = isCompared(chart) ? `; was ${step((spread) => spread.earlier_mean)}` : "";
    return ["floor ", <FloorLink first={floor} />, ` (${step((spread) => spread.mean)}${earlier})`];
  }
  const here = on(choice.floor);
  return (
    <figure class="card" data-part={chart.title}>
      <figcaption>
        <h3>{chart.title}</h3> {chart.is_logarithmic && <span class="aside">logarithmic scale</span>}
      </figcaption>
      {here && (
        <p class="readout">
          Floor {here.floor}: mean <b>{rounded(here.mean)}</b>, from {grouped(here.lowest)} to {grouped(here.highest)}
          {here.earlier_mean !== null && (
            <span class="earlier">
              {against}: {rounded(here.earlier_mean)}
              {here.ratio !== null && ` (now ${times(here.ratio)})`}
            </span>
          )}
        </p>
      )}
      <Plot chart={chart} choice={choice} />
      <Remark>
        {isCompared(chart) && chart.gaps.length === 0 && `The same as in ${against} on every floor.`}
        {chart.steepest.length > 0 && [
          isCompared(chart) ? `Steepest rises beyond those of ${against}: ` : "Steepest rises: ",
          commas(chart.steepest.map(rise)),
        ]}
      </Remark>
    </figure>
  );
}
