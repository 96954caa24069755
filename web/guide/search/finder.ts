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
  /** Its name, as plain words. */
  words: string;
  /** Each trait, with all of it and its value alone as plain words. */
  facts: { trait: Trait; whole: string; value: string }[];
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
    const plain = (text: string) => wordsOf(text).join(" ");
    this.index = rows.map((row) => {
      const description = describe(row);
      const facts = description.traits.map((trait) => ({
        trait,
        whole: plain(trait.join(" ")),
        value: plain(trait[1]),
      }));
      return { ...description, row, words: plain(description.name), facts };
    });
  }

  /** The rows that have every word of `search`, or else the nearest. An empty search finds them all. */
  find(search: string): Found<Row> {
    const words = wordsOf(search.slice(0, LONGEST_SEARCH));
    const exact = this.matching(words, asSpelt);
    if (exact.length > 0) return { matches: exact, isGuess: false };
    const slipped = this.matching(words, (word) => this.withSlip(word));
    const named = this.namedWithin(words);
    // A name that was typed whole is a better guess than some fact that is spelt a little like it.
    const near = named.length > 0 && slipped.every(({ why }) => why.length > 0) ? named : slipped;
    return { matches: near, isGuess: near.length > 0 };
  }

  private matching(words: string[], testFor: (word: string) => Test): Match<Row>[] {
    const tests = words.map((word) => ({ word, test: testFor(word) }));
    const ranked = this.index.flatMap((entry) => {
      const wanting = tests.filter(({ test }) => !test(entry.words, true));
      // "weak to ice" is no answer to "weak to fire", though the rest of that may be in the name or in another fact.
      const facts = entry.facts.filter(
        ({ whole, value }) =>
          tests.some(({ test }) => test(value, false)) || tests.every(({ test }) => test(whole, false)),
      );
      // One fact that has all the words explains the match better than a fact for each.
      const best = facts.find(({ whole }) => wanting.every(({ test }) => test(whole, false)));
      const why = new Set<Trait>();
      for (const { word, test } of wanting) {
        const fact = best ?? facts.find(({ whole }) => test(whole, false));
        if (!fact && word !== `${entry.id}`) return [];
        why.add(fact?.trait ?? ["number", word]);
      }
      return { row: entry.row, why: [...why], rank: words.length > 0 ? rank(entry.words, [...why], words) : 0 };
    });
    return ranked.sort((a, b) => a.rank - b.rank);
  }

  private withSlip(word: string): Test {
    const all = this.index.flatMap(({ words, facts }) => [
      words,
      ...facts.flatMap(({ whole, value }) => [whole, value]),
    ]);
    const texts = [...new Set(all)];
    const near = new Set(slips.filter(texts.map(joined), word)?.map((index) => texts[index]));
    return (text) => near.has(text);
  }

  /** The rows whose whole names are among the words, shortened or lengthened: Hi-Potion for "high potion". */
  private namedWithin(typed: string[]): Match<Row>[] {
    const isFor = (word: string) => (it: string) =>
      Math.min(word.length, it.length) > 1 && word[0] === it[0] && (isWithin(word, it) || isWithin(it, word));
    const named = this.index.flatMap(({ row, words }) => {
      const own = words.split(" ");
      const isNamed = own.some((word) => typed.includes(word)) && own.every((word) => typed.some(isFor(word)));
      return isNamed ? { row, why: [], size: own.length } : [];
    });
    return named.sort((a, b) => b.size - a.size);
  }
}

/** Whether the letters of `short` are among those of `long`, in their order. */
const isWithin = (short: string, long: string) =>
  [...long].reduce((found, letter) => found + Number(short[found] === letter), 0) >= short.length;

type Test = (text: string, isName: boolean) => boolean;

const joined = (text: string) => text.replaceAll(" ", "");

/** A word may be anywhere in a name, and must start a word of a trait. It may run on over spaces. */
function asSpelt(word: string): Test {
  const letters = [...word].join(" ?");
  const [anywhere, atStart] = [new RegExp(letters), new RegExp(`(^| )${letters}`)];
  return (text, isName) => (isName && word.length >= SHORTEST_INNER_WORD ? anywhere : atStart).test(text);
}

/** Lower is better. Among names that match alike, the one that is nearest in length comes first. */
function rank(name: string, why: Trait[], words: string[]): number {
  const wanted = words.join("");
  if (why.length > 0) return why.some(([, value]) => lettersOf(value) === wanted) ? 4 : 5;
  if (joined(name) === wanted) return name === words.join(" ") ? -1 : 0;
  const difference = Math.abs(joined(name).length - wanted.length);
  const tier = joined(name).startsWith(wanted) || name.includes(` ${wanted}`) ? 1 : 2;
  return tier + difference / (difference + 1);
}
