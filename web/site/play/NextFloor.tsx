// The floors that the stairs can lead to, and plans for the one that is wanted.

import { Aside, Card, Facts, Fold, Link, Notice, Part, Remark, commas, counted, percent, usePlace } from "../../guide";
import type { Next, Prospect } from "../answers";
import { useAnswer } from "../context";
import { Answered } from "../parts/Answered";
import { FloorList } from "../parts/FloorList";
import { Content } from "../parts/FloorSheet";
import { Wanted } from "../parts/Wanted";
import type { Given } from "../setup";

const MOST_PLANS = 9;
const BUSHES = [0, 1, 2, 5, 10, 20];

export function NextFloor({ state }: { state: Given }) {
  return (
    <Answered answer={useAnswer("next", (ask) => ask.next(state, "", 0))}>
      {(next) =>
        next.candidates.some((candidate) => candidate.stairs) ? (
          <Candidates state={state} next={next} />
        ) : (
          <p>Floor {next.floor} is the last. It is a fixed map.</p>
        )
      }
    </Answered>
  );
}

function Candidates({ state, next }: { state: Given; next: Next }) {
  const { floor, candidates, summary } = next;
  const ofKind = (kind: Prospect["kind"]) => summary.filter((prospect) => prospect.kind === kind);
  const common = { Spells: ofKind("spell"), Items: ofKind("item"), Monsters: ofKind("monster") };
  const rare = summary.filter((prospect) => !Object.values(common).flat().includes(prospect));
  return (
    <>
      <Part title={`Next comes floor ${floor}`}>
        <Remark>
          It is one of {counted(candidates.length, "floor")}, by the moment at which you take the stairs.{" "}
          {next.assumes.join(" ")}
        </Remark>
        <Card>
          <Facts facts={[["Rare finds", rare.length > 0 ? chances(rare) : "none"]]} />
        </Card>
        <Fold title="All that it may have">
          <Facts facts={Object.entries(common).map(([label, prospects]) => [label, chances(prospects)])} />
        </Fold>
      </Part>
      <Part title="Steer it">
        <Steering state={state} />
      </Part>
      <Part title="The floors that it can be">
        <FloorList
          floors={candidates}
          keyOf={(candidate) => `candidate ${candidates.indexOf(candidate)}`}
          heading={({ chance, enemies }) => (
            <>
              <b>{percent(chance)}</b> <Aside>{counted(enemies.length, "enemy", "enemies")}</Aside>
            </>
          )}
          draw={(ask, candidate) => ask.nextPicture(state, candidates.indexOf(candidate))}
        />
      </Part>
    </>
  );
}

function chances(prospects: Prospect[]) {
  function named({ kind, id, name }: Prospect) {
    if (id === null || kind === "healing-tile" || kind === "unreachable-stairs") return name;
    return kind === "monster" ? <Link kind={kind} to={{ id, name }} /> : <Content of={{ kind, id, name }} />;
  }
  return commas(
    prospects.map((prospect) => (
      <span>
        {named(prospect)} {percent(prospect.chance)}
      </span>
    )),
  );
}

function Steering({ state }: { state: Given }) {
  const journey = usePlace();
  const wanted = journey.place.options.wanted ?? "";
  const bushes = BUSHES.find((count) => `${count}` === journey.place.options.bushes) ?? 0;
  return (
    <Card>
      <Remark>Opening a chest or cutting a bush changes the next floor. Say what you want, to get a plan.</Remark>
      <div class="fields">
        <Wanted list={wanted} onChange={(wanted) => journey.adjust({ wanted })} />
        <label>
          Bushes that you can cut
          <select value={bushes} onChange={(event) => journey.adjust({ bushes: event.currentTarget.value })}>
            {BUSHES.map((count) => (
              <option value={count}>{count}</option>
            ))}
          </select>
        </label>
      </div>
      {wanted && <Plans state={state} wanted={wanted} bushes={bushes} />}
    </Card>
  );
}

function Plans({ state, wanted, bushes }: { state: Given; wanted: string; bushes: number }) {
  return (
    <Answered answer={useAnswer(`plans ${bushes} ${wanted}`, (ask) => ask.next(state, wanted, bushes))}>
      {({ plans = [], obstacles, assumes }) => {
        if (obstacles) return <Notice>There is no plan: {obstacles.join("; ")}.</Notice>;
        if (plans.length === 0) return <Notice>No plan gives that. Allow more bushes, or ask after a battle.</Notice>;
        return (
          <div class="plans">
            <Facts facts={plans.slice(0, MOST_PLANS).map((plan) => [percent(plan.chance), plan.advice])} />
            <Remark>{assumes.at(-1)}</Remark>
          </div>
        );
      }}
    </Answered>
  );
}
