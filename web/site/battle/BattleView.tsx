// A party's chances: that of the player's game, of a battle file, or of the page's lists.

import { Notice, Part, Remark, Title, useBook, usePlace } from "../../guide";
import type { BattleChoices } from "../answers";
import { useAnswer, useLatest, useOpened } from "../context";
import { Answered } from "../parts/Answered";
import { PlayedPicker, useSlot, useSource } from "../parts/played";
import { PLAYED } from "../setup";
import { FightOdds, FightPlan } from "./Fight";
import { type Fighters, fileOf, teamOf } from "./fighters";
import { FoesForm } from "./FoesForm";
import { TeamForm } from "./TeamForm";

export const useChoices = () => useAnswer("choices", (ask) => ask.battleChoices());

export function BattleView() {
  const choices = useChoices();
  const { guide, guideProblem } = useOpened();
  return (
    <>
      <Title>Battles</Title>
      <Remark>The cartridge's own code fights them, thousands of times.</Remark>
      <PlayedPicker
        kinds={[...PLAYED]}
        invitation="Drop a save state or a battery save, for your own party. A state from a battle's menu gets commands that are certain to win."
      />
      {guide ? (
        <Answered answer={choices}>{(choices) => <Party choices={choices} />}</Answered>
      ) : (
        <Notice isError>{guideProblem}</Notice>
      )}
    </>
  );
}

function Party({ choices }: { choices: BattleChoices }) {
  const [{ setup }, journey] = [useOpened(), usePlace()];
  const { source = "lists", select } = useSource([...PLAYED], [["lists", "these lists"]]);
  const { slot, select: slotSelect } = useSlot(source === "save" ? setup.save : undefined);
  const team = teamOf(journey.place.options.team, choices);
  const sources: Record<typeof source, Fighters> = {
    state: { state: setup.state },
    save: { save: setup.save, slot },
    battle: { file: setup.battle },
    lists: { file: fileOf(team) },
  };
  const question = JSON.stringify([source, slot, source === "lists" && team]);
  return (
    <>
      <div class="fields">
        {select("The party of")}
        {slotSelect}
      </div>
      {source === "save" && (
        <Remark>It is the party as it was saved. Entering the cave takes its levels and gear away.</Remark>
      )}
      {source === "lists" && (
        <TeamForm team={team} choices={choices} onChange={(team) => journey.adjust({ team: JSON.stringify(team) })} />
      )}
      <Fights
        key={source}
        question={question}
        fighters={sources[source]}
        choices={choices}
        isPlayed={source === "state" || source === "save"}
      />
    </>
  );
}

function Fights(props: { question: string; fighters: Fighters; choices: BattleChoices; isPlayed: boolean }) {
  const { question, fighters, choices, isPlayed } = props;
  const [{ cave }, journey] = [useBook(), usePlace()];
  const outline = useLatest(useAnswer(`battle ${question}`, (ask) => ask.outlineBattle(fighters)));
  const against = journey.place.options.against ?? `floor:${isPlayed ? cave.last : cave.first}`;
  const own = { slot: "own", question, fighters };
  const chosen = { slot: "chosen", question: `${question} ${against}`, fighters: { ...fighters, against } };
  return (
    <Answered answer={outline}>
      {({ has_foes, is_at_menu }) => (
        <>
          {has_foes && (
            <Part title={is_at_menu ? "This battle" : "The foes before you"}>
              {is_at_menu && <FightPlan {...own} startsAtOnce />}
              <FightOdds {...own} />
              {!is_at_menu && <FightPlan {...own} />}
            </Part>
          )}
          {!is_at_menu && (
            <Part title={has_foes ? "Any other foes" : "The foes"}>
              <FoesForm against={against} bosses={choices.bosses} onChange={(against) => journey.adjust({ against })} />
              {!against.endsWith(":") && [<FightOdds {...chosen} />, <FightPlan {...chosen} />]}
            </Part>
          )}
        </>
      )}
    </Answered>
  );
}
