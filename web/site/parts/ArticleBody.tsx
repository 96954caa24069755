import { Facts, Table, capitalised } from "../../guide";
import type { Article } from "../answers";

/** What the library has put into words for the terminal too. */
export function ArticleBody({ article }: { article: Article }) {
  function table([headings, rows]: [string[], string[][]]) {
    const columns = headings.map((name, index) => ({ name: capitalised(name), cell: (row: string[]) => row[index] }));
    return <Table label={headings[0] ?? ""} columns={columns} rows={rows} />;
  }
  return (
    <div class="article">
      {article.sections.map(({ heading, body }) => (
        <>
          {heading && <h3>{heading}</h3>}
          {body.text && <p>{body.text}</p>}
          {body.fields && <Facts facts={body.fields.map(([label, value]) => [capitalised(label), value])} />}
          {body.table && table(body.table)}
        </>
      ))}
    </div>
  );
}
