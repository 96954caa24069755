// Showing a long list a part at a time. The address keeps how much, so that Back finds it so.

import { usePlace } from "../context";
import { grouped } from "./format";

export const useShownRows = (atFirst: number): number => Math.max(Number(usePlace().place.options.rows) || 0, atFirst);

export function MoreRows({ shown, all }: { shown: number; all: number }) {
  const journey = usePlace();
  if (shown >= all) return null;
  return (
    <div class="row">
      <button onClick={() => journey.adjust({ rows: `${3 * shown}` })}>Show more of the {grouped(all)}</button>
    </div>
  );
}
