import { attempt } from "../../../client/src/state/storage.ts";
import { useLoaded } from "../../../client/src/state/use-loaded.ts";
import type { AuditEntry } from "../admin.ts";
import { Download } from "../common/Download.tsx";
import { type Column, Grid } from "../common/Grid.tsx";
import { Badge, Screen } from "../common/layout.tsx";
import { Paged } from "../common/Paged.tsx";
import { CheckField, TextField } from "../form/inputs.tsx";
import { useSlot } from "../form/slot.ts";
import { access } from "../state/api.ts";
import { useSettled } from "../state/use-answer.ts";
import { when } from "../text/time.ts";
import { Subject } from "./Subject.tsx";
import { loadSummaries } from "./summaries.ts";

function Call({ of: { method, path, body } }: { of: AuditEntry }) {
  const line = <code>{`${method} ${path.replace("/admin/v1", "")}`}</code>;
  if (!body) return line;
  return (
    <details>
      <summary>{line}</summary>
      <pre>{attempt(() => JSON.stringify(JSON.parse(body), null, 2)) ?? body}</pre>
    </details>
  );
}

function Outcome({ status }: Pick<AuditEntry, "status">) {
  if (status === null) return <Badge tone="warning">Unknown</Badge>;
  if (status < 400) return <Badge tone="good">Done</Badge>;
  return <Badge tone="bad">{`${status < 500 ? "Refused" : "Failed"} (${status})`}</Badge>;
}

export function AuditScreen() {
  const summarise = useLoaded(loadSummaries).value;
  const columns: Column<AuditEntry>[] = [
    { title: "Time", kind: "time", cell: ({ at }) => when(at) },
    { title: "Key", cell: ({ caller }) => <bdi class="name">{caller}</bdi> },
    { title: "Change", cell: (entry) => summarise?.(entry) },
    { title: "Of", cell: (entry) => <Subject of={entry} /> },
    { title: "Details", cell: (entry) => <Call of={entry} /> },
    { title: "Outcome", cell: ({ status }) => <Outcome status={status} /> },
  ];
  const filter = useSlot({ caller: "", points: false });
  const { caller, points } = useSettled(filter.value);
  const query = { caller: caller.trim(), points: points || undefined };
  return (
    <Screen
      title="Audit log"
      about="Every change that was asked for with an admin key."
      actions={<Download load={() => access.auditCsv(query)} file="audit.csv" />}
    >
      <div class="card">
        <div class="fields filters">
          <TextField label="Key name" type="search" slot={filter.at("caller")} />
          <CheckField label="Include point credits" slot={filter.at("points")} />
        </div>
        <Paged key={JSON.stringify(query)} load={(after) => access.audit({ ...query, after })}>
          {({ entries }) => (
            <Grid
              rows={entries}
              id={({ id }) => id}
              columns={columns}
              empty="Nothing is recorded."
            />
          )}
        </Paged>
      </div>
    </Screen>
  );
}
