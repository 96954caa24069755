// Putting a party together from lists.

import { LARGEST_PARTY, type Ref, capitalised, useBook } from "../../guide";
import type { BattleChoices } from "../answers";
import { download } from "../download";
import { type Choice, Chips, Select } from "../parts/fields";
import { type Member, type Team, fileOf, memberOf } from "./fighters";

const SLOTS = ["weapon", "armor", "shield", "helmet", "ring", "jewel"];
const LEVELS = Array.from({ length: 99 }, (_, index): Choice => [index + 1, `${index + 1}`]);
const IP_GAUGE: Choice[] = [
  [0, "empty"],
  [128, "half"],
  [255, "full"],
];

export const choicesOf = (rows: Ref[]): Choice[] => rows.map(({ id, name }) => [id, name]);

interface Props {
  team: Team;
  choices: BattleChoices;
  onChange: (team: Team) => void;
}

export function TeamForm({ team, choices, onChange }: Props) {
  const { items } = useBook();
  const { party, capsule } = team;
  const others = choices.characters.filter(({ id }) => !party.some((member) => member.character === id));
  const usable = [...items.values()].filter((item) => item.flags.includes("battle_use"));
  const setParty = (party: Member[]) => onChange({ ...team, party });

  function addItem(item: number) {
    const count = 1 + (team.items.find((stack) => stack.item === item)?.count ?? 0);
    onChange({ ...team, items: [...team.items.filter((stack) => stack.item !== item), { item, count }] });
  }

  const setCapsule = (id: string, level = capsule?.level ?? party[0]?.level ?? 1) =>
    onChange({ ...team, capsule: id ? { kind: { id: Number(id) }, level } : undefined });

  return (
    <>
      {party.map((member, index) => (
        <MemberForm
          member={member}
          name={choices.characters.find(({ id }) => id === member.character)?.name ?? ""}
          onChange={(member) => setParty(party.with(index, member))}
          remove={party.length > 1 ? () => setParty(party.toSpliced(index, 1)) : undefined}
        />
      ))}
      <div class="card fields">
        {party.length < LARGEST_PARTY && others.length > 0 && (
          <Select
            label="Another member"
            name="member"
            value=""
            choices={[["", "Add…"], ...choicesOf(others)]}
            onChange={(id) => setParty([...party, ...others.filter((it) => `${it.id}` === id).map(memberOf)])}
          />
        )}
        <Select
          label="Capsule monster"
          name="capsule"
          value={capsule?.kind?.id ?? ""}
          choices={[["", "none"], ...choicesOf(choices.capsules)]}
          onChange={setCapsule}
        />
        {capsule && (
          <Select
            label="Its level"
            name="capsule-level"
            value={capsule.level}
            choices={LEVELS}
            onChange={(level) => setCapsule(`${capsule.kind?.id}`, Number(level))}
          />
        )}
        <button onClick={() => download(fileOf(team).name, fileOf(team).bytes)}>As a battle file</button>
        <Chips
          texts={team.items.map(({ item, count }) => `${items.get(item)?.name} (${count})`)}
          remove={(index) => onChange({ ...team, items: team.items.toSpliced(index, 1) })}
        >
          <Select
            label="Items in the bag"
            name="item"
            value=""
            choices={[["", "Add one…"], ...choicesOf(usable)]}
            onChange={(id) => addItem(Number(id))}
          />
        </Chips>
      </div>
    </>
  );
}

function MemberForm(props: { member: Member; name: string; onChange: (member: Member) => void; remove?: () => void }) {
  const { items, spells } = useBook();
  const { member, name, remove } = props;
  const change = (part: Partial<Member>) => props.onChange({ ...member, ...part });
  const isFor = (characters: Ref[]) => characters.some(({ id }) => id === member.character);
  const unlearnt = [...spells.values()].filter(
    ({ id, learners, flags }) => isFor(learners) && flags.includes("battle_use") && !member.spells.includes(id),
  );

  function slot(slot: string) {
    const isOfSlot = (id: number) => items.get(id)?.slot[0] === slot;
    const fitting = [...items.values()].filter(
      (it) => it.flags.includes("equipment") && isOfSlot(it.id) && isFor(it.wearers),
    );
    const wear = (id: string) => [...member.equipment.filter((worn) => !isOfSlot(worn)), ...(id ? [Number(id)] : [])];
    return (
      <Select
        label={capitalised(slot)}
        name={slot}
        value={member.equipment.find(isOfSlot) ?? ""}
        choices={[["", "none"], ...choicesOf(fitting)]}
        onChange={(id) => change({ equipment: wear(id) })}
      />
    );
  }

  return (
    <div class="card member">
      <div class="row">
        <h3>{name}</h3>
        {remove && <button onClick={remove}>Leave out</button>}
      </div>
      <div class="fields">
        <Select
          label="Level"
          name="level"
          value={member.level}
          choices={LEVELS}
          onChange={(it) => change({ level: Number(it) })}
        />
        <Select
          label="IP gauge"
          name="ip"
          value={member.ip}
          choices={IP_GAUGE}
          onChange={(it) => change({ ip: Number(it) })}
        />
        {SLOTS.map(slot)}
        {unlearnt.length + member.spells.length > 0 && (
          <Chips
            texts={member.spells.map((id) => spells.get(id)?.name ?? `${id}`)}
            remove={(index) => change({ spells: member.spells.toSpliced(index, 1) })}
          >
            <Select
              label="Spells"
              name="spell"
              value=""
              choices={[["", "Add…"], ["all", "All of them"], ...choicesOf(unlearnt)]}
              onChange={(id) =>
                change({ spells: [...member.spells, ...(id === "all" ? unlearnt.map((it) => it.id) : [Number(id)])] })
              }
            />
          </Chips>
        )}
      </div>
    </div>
  );
}
