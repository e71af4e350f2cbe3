import type { ManagedMode, StoredContent } from "../admin.ts";
import { Download } from "../common/Download.tsx";
import { type Column, Grid } from "../common/Grid.tsx";
import { Badge } from "../common/layout.tsx";
import { Confirm } from "../form/FormDialog.tsx";
import { game } from "../state/api.ts";
import { shortHash } from "../text/names.ts";
import { when } from "../text/time.ts";

export function Contents({ of: { mode, content, deployed, contents } }: { of: ManagedMode }) {
  const positionOf = (wanted: string) => contents.findIndex(({ hash }) => hash === wanted);

  function switchTo({ hash }: StoredContent) {
    const isOlder = positionOf(content) !== -1 && positionOf(hash) > positionOf(content);
    const verb = isOlder ? "Roll back" : "Publish";
    return (
      <Confirm
        label={verb}
        needs="operate"
        title={`${isOlder ? "Roll back to" : "Publish"} ${shortHash(hash)}?`}
        action={`${verb} now`}
        onSubmit={() => game.editMode(mode, { content: hash })}
      >
        New matches use it from now on. Those under way keep the content that they began with.
      </Confirm>
    );
  }

  const columns: Column<StoredContent>[] = [
    { title: "Content", cell: ({ hash }) => <code title={hash}>{shortHash(hash)}</code> },
    { title: "Note", cell: ({ note }) => note },
    { title: "Stored", kind: "time", cell: ({ storedAt }) => when(storedAt) },
    {
      title: "State",
      cell: ({ hash }) => (
        <span class="badges">
          {hash === content && <Badge tone="good">Live</Badge>}
          {hash === deployed && <Badge>Came with the server</Badge>}
        </span>
      ),
    },
    {
      title: "Actions",
      kind: "actions",
      cell: (one) => (
        <div class="actions">
          {one.hash !== content && switchTo(one)}
          <Download
            label="Download"
            load={() => game.contentFile(mode, one.hash)}
            file={`${mode}-${shortHash(one.hash)}.toml`}
          />
        </div>
      ),
    },
  ];
  return <Grid rows={contents} id={({ hash }) => hash} columns={columns} empty="None is stored." />;
}
