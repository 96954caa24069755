// One row of any table, with the rows that refer to it.

import { Card, type Column, Facts, Part, Remark, Table, Title, usePlace } from "../../guide";
import type { RowLink } from "../answers";
import { useAnswer } from "../context";
import { Answered } from "../parts/Answered";
import { Notices } from "../parts/fields";
import { RowAnchor, cellOf, useSheet } from "./cells";

const REFERRERS: Column<RowLink>[] = [
  { name: "Row", cell: (link) => <RowAnchor to={link} /> },
  { name: "Table", cell: (link) => link.table },
  { name: "Field", cell: (link) => link.field },
];

export function RowView() {
  const [table = "", id = ""] = usePlace().place.id.split("/");
  const [page, sheet] = [useAnswer(`row ${table} ${id}`, (ask) => ask.row(table, Number(id))), useSheet(table)];
  return (
    <>
      <Title>{page.value?.name || `Row ${id}`}</Title>
      <Remark>
        Row {id} of <a href={`#tables/${table}`}>{table}</a>
      </Remark>
      <Answered answer={page}>
        {({ referred_to_by, left_out }) => (
          <div class="record">
            <Answered answer={sheet}>
              {(sheet) => {
                const row = sheet.rows.findIndex(([own]) => own === id);
                return (
                  <Card>
                    <Facts facts={sheet.headings.map((heading, column) => [heading, cellOf(sheet, row, column)])} />
                  </Card>
                );
              }}
            </Answered>
            <Notices texts={left_out.map((reason) => `Left out: ${reason}`)} />
            {referred_to_by.length > 0 && (
              <Part title="Referred to by">
                <Table label="Referred to by" columns={REFERRERS} rows={referred_to_by} shownAtFirst={200} />
              </Part>
            )}
          </div>
        )}
      </Answered>
    </>
  );
}
