import type { ManagedMode } from "../admin.ts";
import { Await } from "../common/Await.tsx";
import { Badge, Card, Screen } from "../common/layout.tsx";
import { Opener } from "../common/Opener.tsx";
import { Confirm } from "../form/FormDialog.tsx";
import { game } from "../state/api.ts";
import { useAnswer } from "../state/use-answer.ts";
import { Contents } from "./Contents.tsx";
import { ServerStatus } from "./ServerStatus.tsx";
import { UploadDialog } from "./UploadDialog.tsx";

export function ModesScreen() {
  return (
    <Screen title="Modes and content" about="Changes reach new matches at once, with no restart.">
      <ServerStatus />
      <Await for={useAnswer(game.modes)}>
        {({ modes }) => modes.map((mode) => <ModeCard key={mode.mode} of={mode} />)}
      </Await>
    </Screen>
  );
}

function ModeCard({ of }: { of: ManagedMode }) {
  const { mode, closed, version, seats } = of;
  const about = (
    <>
      <Badge tone={closed ? "bad" : "good"}>{closed ? "Closed" : "Open"}</Badge> Rules {version},{" "}
      {seats} seats
    </>
  );
  const actions = (
    <>
      <Confirm
        label={closed ? "Reopen" : "Close to new matches"}
        needs="operate"
        title={`${closed ? "Reopen" : "Close"} ${mode}?`}
        action={closed ? "Reopen the mode" : "Close the mode"}
        danger={!closed}
        onSubmit={() => game.editMode(mode, { closed: !closed })}
      >
        {closed
          ? "Players can start matches and arena fights again."
          : "Those in the queue are sent away, and no match or arena fight starts. Matches under way are played to their end."}
      </Confirm>
      <Opener label="Upload content" primary needs="operate">
        {(close) => <UploadDialog mode={mode} onClose={close} />}
      </Opener>
    </>
  );
  return (
    <Card title={mode} about={about} actions={actions}>
      <Contents of={of} />
    </Card>
  );
}
