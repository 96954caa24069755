// Plans for the floor that is wanted.

import { Aside, Card, Facts, Fold, Notice, Remark, lines, percent, usePlace } from "../../guide";
import type { Outlook } from "../answers";
import { useJob } from "../context";
import { Draws } from "../parts/Draws";
import { Select, Steps } from "../parts/fields";
import { Wanted } from "../parts/Wanted";
import { Working } from "../parts/Working";
import type { Given } from "../setup";

const MOST_PLANS = 9;
const BUSHES = [0, 1, 2, 5, 10, 20];

export function Steering({ state, isInLobby }: { state: Given; isInLobby: boolean }) {
  const journey = usePlace();
  const { wanted, bushes: chosen } = journey.place.options;
  const bushes = BUSHES.find((count) => !isInLobby && `${count}` === chosen) ?? 0;
  return (
    <Card>
      <div class="fields">
        <Wanted label="What you want there" />
        {!isInLobby && (
          <Select
            label="Bushes that you can cut"
            name="bushes"
            value={bushes}
            choices={BUSHES.map((count) => [count, `${count}`])}
            onChange={(bushes) => journey.adjust({ bushes })}
          />
        )}
      </div>
      {wanted && <Plans state={state} wanted={wanted} bushes={bushes} />}
    </Card>
  );
}

function Plans({ state, wanted, bushes }: { state: Given; wanted: string; bushes: number }) {
  // Where floors are emulated, many bushes take a minute, and a plan with fewer may be good enough.
  const [job, restart] = useJob<Outlook>("plans", `${bushes} ${wanted}`, async (ask, show) => {
    for (const most of new Set([0, Math.min(bushes, 2), bushes])) show(await ask.next(state, wanted, most));
  });
  return (
    <Working job={job} restart={restart} doing="Looking for better plans…">
      {({ next: { plans = [], assumes }, why_no_plan, timings }) =>
        plans[0] ? (
          <div class="plans">
            <h3>The best plan: {percent(plans[0].chance)} for each try</h3>
            <Steps steps={plans[0].steps} />
            <Remark>To ask again, or to look at a new floor, drop its state on this page.</Remark>
            <Fold title="All the best plans, with exact timings">
              <Facts
                facts={plans
                  .slice(0, MOST_PLANS)
                  .map(({ chance, advice }, index) => [
                    percent(chance),
                    lines([
                      <span class="advice">{advice}</span>,
                      timings[index] && <Aside>Tool-assisted: {timings[index]}.</Aside>,
                    ]),
                  ])}
              />
            </Fold>
            <Assumptions name="assumed of plans" assumes={assumes} />
          </div>
        ) : (
          job?.status !== "running" && <Notice>{why_no_plan}</Notice>
        )
      }
    </Working>
  );
}

export const Assumptions = ({ name, assumes }: { name: string; assumes: string[] }) => (
  <Fold name={name} title="What this assumes, and what draws and timings are">
    <ul class="assumes">
      {assumes.map((sentence) => (
        <li>{sentence}</li>
      ))}
    </ul>
    <Draws />
  </Fold>
);
