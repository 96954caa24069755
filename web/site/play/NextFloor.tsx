// The floors that the stairs can lead to.

import { Aside, Card, Facts, Fold, Link, Part, Remark, commas, counted, percent } from "../../guide";
import type { Next, Prospect } from "../answers";
import { useAnswer } from "../context";
import { Answered } from "../parts/Answered";
import { FloorList } from "../parts/FloorList";
import { Content } from "../parts/FloorSheet";
import type { Given } from "../setup";
import { Assumptions, Steering } from "./Steering";

export function NextFloor({ state, isInLobby }: { state: Given; isInLobby: boolean }) {
  return (
    <Answered answer={useAnswer("next", (ask) => ask.next(state, "", 0))}>
      {({ next, heading }) =>
        next.candidates.some((candidate) => candidate.stairs) ? (
          <>
            <Part title={`Get the floor ${next.floor} that you want`}>
              <Steering state={state} isInLobby={isInLobby} />
            </Part>
            <Candidates state={state} next={next} heading={heading} />
          </>
        ) : (
          <p>{heading}</p>
        )
      }
    </Answered>
  );
}

function Candidates({ state, next, heading }: { state: Given; next: Next; heading: string }) {
  const { floor, candidates, summary } = next;
  const ofKind = (kind: Prospect["kind"]) => summary.filter((prospect) => prospect.kind === kind);
  const common = { Spells: ofKind("spell"), Items: ofKind("item"), Monsters: ofKind("monster") };
  const rare = summary.filter((prospect) => !Object.values(common).flat().includes(prospect));
  return (
    <>
      <Part title={`What floor ${floor} can be`}>
        <Remark>{heading} Which one you get depends on the moment of your last step.</Remark>
        <Card>
          <Facts facts={[["Rare finds", rare.length > 0 ? chances(rare) : "none"]]} />
        </Card>
        <Fold title="All that it may have">
          <Facts facts={Object.entries(common).map(([label, prospects]) => [label, chances(prospects)])} />
        </Fold>
        <Assumptions name="assumed of floors" assumes={next.assumes} />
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
