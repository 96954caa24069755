// Choosing foes from lists. They are kept as the command line's `--against` takes them.

import { useBook } from "../../guide";
import type { BattleChoices } from "../answers";
import { type Choice, Chips, Select } from "../parts/fields";

const KINDS: Choice[] = [
  ["floor", "a floor of the cave"],
  ["boss", "a boss"],
  ["monster", "these monsters"],
];

interface Props {
  against: string;
  bosses: BattleChoices["bosses"];
  onChange: (against: string) => void;
}

export function FoesForm({ against, bosses, onChange }: Props) {
  const { cave, monsters, guide } = useBook();
  const [kind = "", which = ""] = against.split(":");
  const lastFoes = guide.final_floor.monsters?.map((id) => monsters.get(id)?.name).join(", ");
  const lists: Record<string, Choice[]> = {
    floor: cave.floors.map((floor) => [
      floor,
      floor === cave.last ? `${floor}: ${lastFoes ?? "the last"}` : `${floor}`,
    ]),
    boss: bosses.map(({ id, monsters }) => [id, [...new Set(monsters.map((it) => it.name))].join(", ")]),
    monster: guide.monsters.map(({ id, name, level }) => [id, `${name}, level ${level}`]),
  };
  const lineUp = which.split(",").filter(Boolean);
  const choose = (...ids: string[]) => onChange(`${kind}:${ids.join(",")}`);
  return (
    <div class="card fields">
      <Select
        label="Against"
        name="kind"
        value={kind}
        choices={KINDS}
        onChange={(kind) => onChange(`${kind}:${kind === "monster" ? "" : lists[kind]?.[0]?.[0]}`)}
      />
      {kind === "monster" ? (
        <Chips
          texts={lineUp.map((id) => monsters.get(Number(id))?.name ?? id)}
          remove={(index) => choose(...lineUp.toSpliced(index, 1))}
        >
          <Select
            label="Monsters"
            name="foe"
            value=""
            choices={[["", "Add…"], ...(lists.monster ?? [])]}
            onChange={(id) => choose(...lineUp, id)}
          />
        </Chips>
      ) : (
        <Select label="Which" name="foe" value={which} choices={lists[kind] ?? []} onChange={choose} />
      )}
    </div>
  );
}
