// One floor of the cave: its picture, and what its chests and enemies are.

import { Aside, Link, Notice, Remark, Tag, commas, links } from "../../guide";
import type { Chest, Floor } from "../answers";
import type { Answer } from "../context";
import { Answered } from "./Answered";
import { Drawing } from "./Drawing";

const RARE_CHESTS: Partial<Record<Chest["kind"], string>> = { blue: "blue", iris: "Iris", providence: "rare" };

export const Content = ({ of }: { of: Pick<Chest, "kind" | "id" | "name"> }) => (
  <span class="content">
    <Link kind={of.kind === "spell" ? "spell" : "item"} to={of} />
    {RARE_CHESTS[of.kind] && <Tag>{RARE_CHESTS[of.kind]}</Tag>}
  </span>
);

export const contents = ({ chests }: Floor) =>
  chests.length > 0 ? commas(chests.map((chest) => <Content of={chest} />)) : <Aside>No chests</Aside>;

interface Props {
  floor: Floor;
  picture: Answer<Uint8Array>;
  enemyStates?: string[];
}

export function FloorSheet({ floor, picture, enemyStates }: Props) {
  return (
    <div class="floor-sheet">
      <div>
        <Answered answer={picture}>{(png) => <Drawing png={png} name="floor.png" alt="The floor's map" />}</Answered>
        <Remark>
          You are the green star. The stairs have a white frame
          {floor.healing_tile && ", and the healing tile a pink one"}.
        </Remark>
      </div>
      <div>
        {floor.stairs_reachable === false && <Notice>The stairs cannot be reached from the start.</Notice>}
        <h3>{floor.chests.length > 0 ? "Chests" : "No chests"}</h3>
        <ol class="chests">
          {floor.chests.map((chest) => (
            <li>
              <Content of={chest} /> <Aside>{chest.opened && "opened"}</Aside>
            </li>
          ))}
        </ol>
        <h3>{floor.enemies.length > 0 ? "Enemies" : "No enemies"}</h3>
        <ol class="enemies" type="A">
          {floor.enemies.map((enemy, index) => (
            <li>
              {links("monster", enemy.lineup)} <Aside>{enemyStates?.[index]}</Aside>
            </li>
          ))}
        </ol>
      </div>
    </div>
  );
}
