// What differs from the other image, with all that concerns one thing in one entry.

import { useMemo } from "preact/hooks";

import { useBook, usePlace } from "../context";
import type { Change } from "../data/guide";
import { OptionCheckbox } from "../parts/controls";
import { counted, grouped } from "../parts/format";
import { Fold, Notice, Remark, Title, Toolbar } from "../parts/layout";
import { Portrait, addressFor } from "../parts/links";
import { type Description, Finder, type Match } from "../search/finder";
import { Filter, Marked, verdict } from "../search/parts";
import { Phrases } from "./entry";

/** A topic with more entries than this starts folded, and shows only so many that a search has found. */
const SHORT_TOPIC = 20;

const describe = ({ title, phrases }: Change): Description => ({
  name: title,
  traits: phrases.map((phrase) => ["", phrase]),
});

export function Changes() {
  const { comparison } = useBook().guide;
  const { search = "", inner } = usePlace().place.options;
  const finder = useMemo(() => new Finder(comparison?.changes ?? [], describe), [comparison]);
  if (!comparison) return null;
  const found = finder.find(search);
  const matches = found.matches.filter(({ row }) => inner || search || row.phrases.length > 0);
  const topics = [...new Set(matches.map(({ row }) => row.topic))];
  const innerOnly = comparison.changes.filter((change) => change.phrases.length === 0).length;
  return (
    <>
      <Toolbar>
        <Filter label="Search in the changes" hint="Name, stat or word" />
      </Toolbar>
      <Title>Changes from {comparison.against}</Title>
      <Remark>
        {comparison.changes.length === 0 && "The tables compared are the same. "}
        {counted(comparison.differing_bytes, "byte differs", "bytes differ")} in all. Code, tiles and pictures are not
        compared. The old value comes before →, + is gained and − is lost. <a href="#depth">Depth</a> shows what the
        changes do to each floor.
      </Remark>
      {comparison.unreadable.map((table) => (
        <Notice>Not compared: {table}</Notice>
      ))}
      {search && (
        <p class="aside" role="status">
          {verdict(found, search)}
          {matches.length} of {comparison.changes.length} shown.
        </p>
      )}
      {topics.map((topic) => (
        <Topic key={topic} topic={topic} matches={matches.filter(({ row }) => row.topic === topic)} />
      ))}
      {innerOnly > 0 && (
        <OptionCheckbox option="inner" label={`Also list the ${grouped(innerOnly)} that changed only inside`} />
      )}
    </>
  );
}

function Topic({ topic, matches }: { topic: string; matches: Match<Change>[] }) {
  const journey = usePlace();
  const { search, all } = journey.place.options;
  const shown = search && all !== search ? matches.slice(0, SHORT_TOPIC) : matches;
  return (
    <Fold
      title={topic}
      name={`${search ? "found" : "changed"} ${topic}`}
      note={grouped(matches.length)}
      startsOpen={Boolean(search) || matches.length <= SHORT_TOPIC}
    >
      <dl class="changes">
        {shown.map(({ row, why }) => {
          // A map has a great deal of dialogue, of which only what was searched for is wanted.
          const phrases = topic === "Dialogue" && why.length > 0 ? why.map(([, phrase]) => phrase) : row.phrases;
          return (
            <div>
              <dt>
                <Subject {...row} />
              </dt>
              <dd>
                <Phrases
                  phrases={phrases.map((phrase) => (
                    <Marked text={phrase} />
                  ))}
                  hasMore={row.has_more}
                />
              </dd>
            </div>
          );
        })}
      </dl>
      {shown.length < matches.length && <button onClick={() => journey.adjust({ all: search })}>Show all</button>}
    </Fold>
  );
}

function Subject({ about, title }: Change) {
  const text = <Marked text={title} />;
  if (!about || about.kind === "ip_attack") return text;
  if (about.kind === "monster") return <Portrait of={{ id: about.id, name: title }}>{text}</Portrait>;
  return <a href={addressFor(about.kind, about.id)}>{text}</a>;
}
