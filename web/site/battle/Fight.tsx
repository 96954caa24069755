// One party against one set of foes: its odds, and the commands that win.

import { Card, Remark, usePlace } from "../../guide";
import type { BattlePlan, Odds } from "../answers";
import { useJob } from "../context";
import { downloadJson } from "../download";
import { ArticleBody } from "../parts/ArticleBody";
import { type Choice, Notices, Select } from "../parts/fields";
import { Working } from "../parts/Working";
import type { Fighters } from "./fighters";

const GOALS: Choice[] = [
  ["win", "win"],
  ["unhurt", "win with nobody fallen"],
  ["drop", "win an item"],
];

interface Props {
  /** What tells it from the page's other fight. */
  slot: string;
  /** What tells these fighters from others. */
  question: string;
  fighters: Fighters;
}

/** The numbers of battles after which an answer is shown: each ten times the last, up to `most`. */
export function stages(least: number, most: number): number[] {
  return most > least ? [least, ...stages(10 * least, most)] : [most];
}

/** How many battles the address asks for. */
export function useRuns(usual: number): number {
  return Math.min(Math.max(Math.round(Number(usePlace().place.options.runs)) || usual, 1), 1_000_000);
}

export function FightOdds({ slot, question, fighters }: Props) {
  const runs = useRuns(10_000);
  const [job, restart] = useJob<Odds>(`${slot} odds`, `${question} ${runs}`, async (ask, show) => {
    for (const count of stages(100, runs)) show(await ask.battleOdds(fighters, count));
  });
  return (
    <Card>
      <Working job={job} restart={restart} doing="Fighting, for a sharper answer…">
        {({ article, remarks, data }) => (
          <div class="odds">
            <h3>{article.title}</h3>
            <Remark>Everyone attacks in every round, unless a battle file gives commands.</Remark>
            <Notices texts={remarks} />
            <ArticleBody article={article} />
            <button onClick={() => downloadJson("odds.json", data)}>Odds as JSON</button>
          </div>
        )}
      </Working>
    </Card>
  );
}

export function FightPlan({ slot, question, fighters, startsAtOnce = false }: Props & { startsAtOnce?: boolean }) {
  const journey = usePlace();
  const goal = `${GOALS.find(([goal]) => goal === journey.place.options.goal)?.[0] ?? "win"}`;
  const [job, start] = useJob<BattlePlan>(
    `${slot} plan`,
    `${question} ${goal}`,
    async (ask, show) => show(await ask.battlePlan(fighters, goal)),
    startsAtOnce,
  );
  return (
    <Card>
      <div class="fields">
        <Select
          label="Commands that"
          name="goal"
          value={goal}
          choices={GOALS}
          onChange={(goal) => journey.adjust({ goal })}
        />
        {!job && (
          <button class="primary" onClick={start}>
            Find the best commands
          </button>
        )}
      </div>
      <Working job={job} restart={start} doing="Trying commands…">
        {({ heading, verdict, steps, menu, remarks, data }) => (
          <div class="commands">
            <h3>{heading}</h3>
            <p>{verdict}</p>
            <Notices texts={remarks} />
            {steps.map((step) => (
              <>
                <h4>{step.heading}</h4>
                <ul>
                  {step.commands.map((command) => (
                    <li>{command}</li>
                  ))}
                </ul>
              </>
            ))}
            {steps.length > 0 && <Remark>{menu}</Remark>}
            <button onClick={() => downloadJson("plan.json", data)}>Plan as JSON</button>
          </div>
        )}
      </Working>
    </Card>
  );
}
