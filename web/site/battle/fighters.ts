// Who fights, and a party as the page's lists put it together.

import type { BattleChoices } from "../answers";
import type { Given } from "../setup";

/** The party is that of the state, or else of the save, or else of the file. */
export interface Fighters {
  file?: Given;
  state?: Given;
  save?: Given;
  slot?: number;
  /** As the command line's `--against`. */
  against?: string;
}

/** These have the keys of a battle file, with ids for names. */
export interface Member {
  character: number;
  level: number;
  equipment: number[];
  spells: number[];
  ip: number;
}

export interface Team {
  party: Member[];
  capsule?: { kind: { id: number }; level: number };
  items: { item: number; count: number }[];
}

/** A character as they join the party. */
export const memberOf = ({ id, level, equipment, spells }: BattleChoices["characters"][number]): Member => ({
  character: id,
  level,
  equipment: equipment.flatMap((item) => item?.id || []),
  spells: spells.map((spell) => spell.id),
  ip: 0,
});

/** The team in an address, or else the hero alone. The library judges its numbers. */
export function teamOf(text: string | undefined, { characters }: BattleChoices): Team {
  try {
    const team: Team = JSON.parse(text ?? "");
    const lists = [team.items, ...team.party.flatMap((member) => [member.equipment, member.spells])];
    if (lists.every((list) => Array.isArray(list) && list.every((entry) => entry !== null))) return team;
  } catch {
    // An address may hold anything.
  }
  return { party: characters.slice(0, 1).map(memberOf), items: [] };
}

export const fileOf = (team: Team): Given => ({
  name: "party.json",
  bytes: new TextEncoder().encode(`${JSON.stringify(team, null, 2)}\n`),
});
