import type { ComponentChildren } from "preact";

export interface Column<Row> {
  title: string;
  /** The title of `actions` is for screen readers only. */
  kind?: "number" | "time" | "actions";
  cell(row: Row): ComponentChildren;
}

interface Props<Row> {
  rows: Row[];
  /** An open dialog stays with its row by this, while the rows move. */
  id(row: Row): string | number;
  columns: Column<Row>[];
  /** Said where there are no rows. */
  empty: string;
}

export function Grid<Row>({ rows, id, columns, empty }: Props<Row>) {
  if (rows.length === 0) return <p class="empty">{empty}</p>;
  return (
    <div class="grid">
      <table>
        <thead>
          <tr>
            {columns.map(({ title, kind }) => (
              <th key={title} data-kind={kind}>
                <span>{title}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={id(row)}>
              {columns.map(({ title, kind, cell }) => (
                <td key={title} data-kind={kind}>
                  {cell(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
