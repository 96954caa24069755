// A search that ignores case, spaces and marks, forgives a slip in each word, and says why each row was found.

import uFuzzy from "@leeoniya/ufuzzy";

/** A fact that a row can be found by, such as `["weak to", "fire"]`. */
export type Trait = [label: string, value: string];

export interface Description {
  name: string;
  id?: number;
  traits: Trait[];
}

export interface Match<Row> {
  row: Row;
  /** The traits that were needed to find it. There are none if its name was enough. */
  why: Trait[];
}

export interface Found<Row> {
  /** The best first. */
  matches: Match<Row>[];
  /** Whether nothing was spelt so, and these are a slip away. */
  isGuess: boolean;
}

interface Indexed<Row> extends Description {
  row: Row;
  /** Its name and then each trait, as plain words. */
  texts: string[];
}

/** No name is near this long, and what is past it would only slow the search. */
const LONGEST_SEARCH = 80;
/** A shorter word is too common inside other words. */
const SHORTEST_INNER_WORD = 3;

const slips = new uFuzzy({ intraMode: 1, intraSlice: [0, Infinity] });

export function wordsOf(text: string): string[] {
  const plain = uFuzzy.latinize(text).toLowerCase();
  return plain.replace(/['`‘’]/g, "").match(/[\p{L}\p{N}]+/gu) ?? [];
}

export const lettersOf = (text: string): string => wordsOf(text).join("");

export class Finder<Row> {
  private readonly index: Indexed<Row>[];

  constructor(rows: Row[], describe: (row: Row) => Description) {
    this.index = rows.map((row) => {
      const description = describe(row);
      const texts = [description.name, ...description.traits.map((trait) => trait.join(" "))];
      return { ...description, row, texts: texts.map((text) => wordsOf(text).join(" ")) };
    });
  }

  /** The rows that have every word of `search`. An empty search finds them all. */
  find(search: string): Found<Row> {
    const words = wordsOf(search.slice(0, LONGEST_SEARCH));
    const exact = this.matching(words, asSpelt);
    if (exact.length > 0) return { matches: exact, isGuess: false };
    const near = this.matching(words, (word) => this.withSlip(word));
    return { matches: near, isGuess: near.length > 0 };
  }

  private matching(words: string[], testFor: (word: string) => Test): Match<Row>[] {
    const tests = words.map((word) => ({ word, test: testFor(word) }));
    const ranked = this.index.flatMap((entry) => {
      const [name = "", ...traits] = entry.texts;
      const wanting = tests.filter(({ test }) => !test(name, true));
      // One trait that has all the words explains the match better than a trait for each.
      const whole = traits.findIndex((text) => wanting.every(({ test }) => test(text, false)));
      const why = new Set<Trait>();
      for (const { word, test } of wanting) {
        const trait = entry.traits[whole >= 0 ? whole : traits.findIndex((text) => test(text, false))];
        if (!trait && word !== `${entry.id}`) return [];
        why.add(trait ?? ["number", word]);
      }
      return { row: entry.row, why: [...why], rank: words.length > 0 ? rank(name, [...why], words.join("")) : 0 };
    });
    return ranked.sort((a, b) => a.rank - b.rank);
  }

  private withSlip(word: string): Test {
    const texts = [...new Set(this.index.flatMap((entry) => entry.texts))];
    const near = new Set(slips.filter(texts.map(joined), word)?.map((index) => texts[index]));
    return (text) => near.has(text);
  }
}

type Test = (text: string, isName: boolean) => boolean;

const joined = (text: string) => text.replaceAll(" ", "");

/** A word may be anywhere in a name, and must start a word of a trait. It may run on over spaces. */
function asSpelt(word: string): Test {
  const letters = [...word].join(" ?");
  const [anywhere, atStart] = [new RegExp(letters), new RegExp(`(^| )${letters}`)];
  return (text, isName) => (isName && word.length >= SHORTEST_INNER_WORD ? anywhere : atStart).test(text);
}

/** Lower is better. Among names that match alike, the one that is nearest in length comes first. */
function rank(name: string, why: Trait[], wanted: string): number {
  if (why.length > 0) return why.some(([, value]) => lettersOf(value) === wanted) ? 4 : 5;
  if (joined(name) === wanted) return 0;
  const difference = Math.abs(joined(name).length - wanted.length);
  const tier = joined(name).startsWith(wanted) || name.includes(` ${wanted}`) ? 1 : 2;
  return tier + difference / (difference + 1);
}
