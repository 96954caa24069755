// A chart's drawing. It is a floor to each unit across and 100 units high, stretched to fit.

import type { Chart, Spread } from "../../data/guide";
import type { FloorChoice } from "../../parts/controls";
import { grouped } from "../../parts/format";

const HEIGHT = 100;

/** Round values from the bottom of the scale to the first that reaches `highest`; at least two. */
function ticksUpTo(highest: number, isLogarithmic: boolean): number[] {
  const upTo = (last: number) => Array.from({ length: Math.max(Math.ceil(last), 1) + 1 }, (_, index) => index);
  if (isLogarithmic) return upTo(Math.log10(highest)).map((power) => 10 ** power);
  const size = 10 ** Math.max(Math.floor(Math.log10(highest / 5)), 0);
  const step = size * ([1, 2, 5].find((times) => times * size * 5 >= highest) ?? 10);
  return upTo(highest / step).map((index) => index * step);
}

/** The first, the last, and the tens that are not too near them. */
function labelledFloors(first: number, last: number): number[] {
  const gap = (last - first) / 14;
  const tens = Array.from({ length: last / 10 }, (_, index) => 10 * (index + 1));
  return [...new Set([first, ...tens.filter((floor) => floor - first > gap && last - floor > gap), last])];
}

export function Plot({ chart, choice }: { chart: Chart; choice: FloorChoice }) {
  const { floors, is_logarithmic: isLogarithmic } = chart;
  const { first, last } = choice;
  const highest = Math.max(1, ...floors.flatMap((spread) => [spread.highest, spread.earlier_mean ?? 0]));
  const ticks = ticksUpTo(highest, isLogarithmic);
  const scaled = (value: number) => (isLogarithmic ? Math.log10(Math.max(value, 1)) : value);
  const y = (value: number) => HEIGHT * (1 - scaled(value) / scaled(ticks.at(-1) ?? 1));
  const left = (floor: number) => `${(100 * (floor - first + 0.5)) / floors.length}%`;
  const points = (value: (spread: Spread) => number | null) =>
    floors.flatMap((spread) => (value(spread) === null ? [] : `${spread.floor},${y(value(spread) ?? 0).toFixed(2)}`));

  function floorAt({ clientX, currentTarget }: PointerEvent) {
    const { left, width } = (currentTarget as Element).getBoundingClientRect();
    return first + Math.floor((floors.length * (clientX - left)) / width);
  }

  return (
    <div
      class="plot"
      role="slider"
      tabIndex={0}
      aria-label={`${chart.title} on each floor`}
      aria-valuemin={first}
      aria-valuemax={last}
      aria-valuenow={choice.floor}
      aria-valuetext={`floor ${choice.floor}, mean ${floors[choice.floor - first]?.mean.toFixed(1)}`}
      onPointerMove={(event) => choice.pass(floorAt(event))}
      onPointerUp={(event) => choice.choose(floorAt(event))}
      onPointerLeave={() => choice.pass(undefined)}
    >
      {ticks.map((tick) => (
        <span class="y-tick" style={{ top: `${y(tick)}%` }}>
          {grouped(tick)}
        </span>
      ))}
      {labelledFloors(first, last).map((floor) => (
        <span class="x-tick" style={{ left: left(floor) }}>
          {floor}
        </span>
      ))}
      <svg viewBox={`${first - 0.5} 0 ${floors.length} ${HEIGHT}`} preserveAspectRatio="none">
        {ticks.map((tick) => (
          <path class="grid" d={`M${first - 0.5},${y(tick)}h${floors.length}`} />
        ))}
        <polygon
          class="band"
          points={[...points((it) => it.lowest), ...points((it) => it.highest).reverse()].join(" ")}
        />
        <polyline class="earlier" points={points((it) => it.earlier_mean).join(" ")} />
        <polyline class="mean" points={points((it) => it.mean).join(" ")} />
        <path class="cursor" d={`M${choice.floor},0v${HEIGHT}`} />
      </svg>
    </div>
  );
}
