import { useState } from "preact/hooks";
import { figure } from "../../../client/src/text/tournament.ts";
import type { NewWebhook, Topic, Webhook, WebhookRequest } from "../admin.ts";
import { Await } from "../common/Await.tsx";
import { type Column, Grid } from "../common/Grid.tsx";
import { Screen } from "../common/layout.tsx";
import { Opener } from "../common/Opener.tsx";
import { Secret } from "../common/Secret.tsx";
import { ChoicesField } from "../form/ChoicesField.tsx";
import { type Closable, Confirm, FormDialog } from "../form/FormDialog.tsx";
import { TextField } from "../form/inputs.tsx";
import { useSlot } from "../form/slot.ts";
import { access } from "../state/api.ts";
import { useLiveAnswer } from "../state/use-answer.ts";
import { when } from "../text/time.ts";

const TOPICS: Topic[] = [
  "tournament.started",
  "tournament.ended",
  "tournament.cancelled",
  "rewards.granted",
  "reward.claimed",
  "match.ended",
];

const COLUMNS: Column<Webhook>[] = [
  {
    title: "Address",
    cell: ({ url, lastError }) => (
      <>
        <code>{url}</code>
        {lastError && <p class="problem">{lastError}</p>}
      </>
    ),
  },
  {
    title: "Events",
    cell: ({ events }) => (events.length === TOPICS.length ? "All" : events.join(", ")),
  },
  {
    title: "Last delivery",
    kind: "time",
    cell: ({ deliveredAt }) => (deliveredAt ? when(deliveredAt) : "None yet"),
  },
  { title: "Waiting", kind: "number", cell: ({ pending }) => figure(pending) },
  {
    title: "Actions",
    kind: "actions",
    cell: ({ id }) => (
      <Confirm
        label="Remove"
        needs="own"
        title="Remove this webhook?"
        action="Remove the webhook"
        danger
        onSubmit={() => access.removeWebhook(id)}
      >
        The events that wait for it are dropped.
      </Confirm>
    ),
  },
];

export function WebhooksScreen() {
  const [made, setMade] = useState<NewWebhook>();
  const create = (
    <Opener label="New webhook" primary needs="own">
      {(close) => <WebhookDialog onMade={setMade} onClose={close} />}
    </Opener>
  );
  return (
    <Screen
      title="Webhooks"
      about="Signed events for your own services, such as mobile push."
      actions={create}
    >
      <div class="card">
        <Await for={useLiveAnswer(access.webhooks)}>
          {({ webhooks }) => (
            <Grid
              rows={webhooks}
              id={({ id }) => id}
              columns={COLUMNS}
              empty="There is no webhook yet."
            />
          )}
        </Await>
      </div>
      {made && (
        <Secret title="The signing secret" secret={made.secret} onClose={() => setMade(undefined)}>
          Your service checks the signature of each event with it.
        </Secret>
      )}
    </Screen>
  );
}

function WebhookDialog({ onMade, onClose }: Closable & { onMade(webhook: NewWebhook): void }) {
  const webhook = useSlot<Required<WebhookRequest>>({ url: "", events: TOPICS });
  const create = () => access.createWebhook(webhook.value).then(onMade);
  return (
    <FormDialog title="New webhook" action="Create webhook" onSubmit={create} onClose={onClose}>
      <TextField
        label="Address"
        type="url"
        required
        placeholder="https://"
        slot={webhook.at("url")}
      />
      <ChoicesField label="Events" choices={TOPICS} slot={webhook.at("events")} />
    </FormDialog>
  );
}
