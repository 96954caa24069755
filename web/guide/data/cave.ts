// What is on each floor of the cave, and the floors of each thing.

import type { Floor, Guide } from "./guide";

/** By id or by floor. A chance is null where the thing is there, but its chance cannot be told. */
export type Chances = Map<number, number | null>;

export interface Run {
  first: number;
  last: number;
  chance: number | null;
}

export class Cave {
  readonly first: number;
  readonly last: number;
  /** Every floor's number. */
  readonly floors: number[];
  readonly knowsMonsters: boolean;
  readonly knowsChests: boolean;
  private readonly indexes = new Map<string, Map<number, Chances>>();

  constructor(private readonly guide: Guide) {
    this.first = guide.first_floor;
    this.last = guide.final_floor.floor;
    this.floors = Array.from({ length: this.last - this.first + 1 }, (_, above) => this.first + above);
    this.knowsMonsters = guide.floors.every((floor) => floor.formations);
    this.knowsChests = guide.floors.every((floor) => floor.chests);
  }

  /** One of the random floors. */
  floor(number: number): Floor | undefined {
    return this.guide.floors[number - this.first];
  }

  monstersOn(number: number, party: number): Chances {
    if (number === this.last) return new Map(this.guide.final_floor.monsters?.map((id) => [id, 1]));
    const floor = this.floor(number);
    if (floor?.monsters) return new Map(floor.monsters[party - 1]);
    return new Map(floor?.formations?.flatMap((formation) => formation.monsters).map((id) => [id, null]));
  }

  /** What a floor's ordinary chests hold. An item may be in red chests and in blue ones. */
  contentsOn(number: number, wanted: "item" | "spell"): Chances {
    const chances: Chances = new Map();
    for (const [kind, id, chance] of this.floor(number)?.chests ?? []) {
      if ((kind === "spell") === (wanted === "spell")) chances.set(id, (chances.get(id) ?? 0) + chance);
    }
    return chances;
  }

  monsterFloors(id: number, party: number): Chances {
    return this.floorsOf(id, `party ${party}`, (floor) => this.monstersOn(floor, party));
  }

  chestFloors(kind: "item" | "spell", id: number): Chances {
    return this.floorsOf(id, kind, (floor) => this.contentsOn(floor, kind));
  }

  /** The floors whose first chest can hold an Iris treasure or Providence. */
  firstChestFloors(id: number) {
    return this.guide.first_chests.find(({ item }) => item === id)?.floors ?? [];
  }

  /** The floors on which a chest of any kind can hold an item. */
  itemFloors(id: number): Chances {
    const special = this.firstChestFloors(id);
    return special.length > 0 ? new Map(special.map((it) => [it.floor, it.chance])) : this.chestFloors("item", id);
  }

  /** Turns what is on each floor into the floors of each id, once for each `index`. */
  private floorsOf(id: number, index: string, found: (floor: number) => Chances): Chances {
    let floorsById = this.indexes.get(index);
    if (!floorsById) {
      floorsById = new Map();
      for (const floor of this.floors) {
        for (const [id, chance] of found(floor))
          floorsById.set(id, (floorsById.get(id) ?? new Map()).set(floor, chance));
      }
      this.indexes.set(index, floorsById);
    }
    return floorsById.get(id) ?? new Map();
  }
}

/** Joins neighbouring floors into runs, as far as their chances are alike. */
export function runsOf(floors: Chances, areAlike = (_one: number | null, _other: number | null) => true): Run[] {
  const runs: Run[] = [];
  for (const [floor, chance] of floors) {
    const run = runs.at(-1);
    if (run?.last === floor - 1 && areAlike(run.chance, chance)) run.last = floor;
    else runs.push({ first: floor, last: floor, chance });
  }
  return runs;
}
