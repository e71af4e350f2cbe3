import { figure } from "../../../client/src/text/tournament.ts";
import type { Tournament } from "../admin.ts";
import { Await } from "../common/Await.tsx";
import { Facts, Screen } from "../common/layout.tsx";
import { chosenTab, Tabs } from "../common/Tabs.tsx";
import { Confirm } from "../form/FormDialog.tsx";
import { isOpen } from "../plan/plan.ts";
import { tournaments } from "../state/api.ts";
import { linkTo } from "../state/place.ts";
import { may } from "../state/session.ts";
import { useLiveAnswer } from "../state/use-answer.ts";
import { when } from "../text/time.ts";
import { PhaseBadge } from "./PhaseBadge.tsx";
import { Settings } from "./Settings.tsx";
import { Tables } from "./Tables.tsx";

const TABS = ["tables", "settings"] as const;

export function TournamentScreen({ id }: { id: string }) {
  return (
    <Await for={useLiveAnswer(() => tournaments.show(id))}>
      {(tournament) => (
        <Screen title={tournament.name} actions={<Actions tournament={tournament} />}>
          <Facts
            of={{
              State: <PhaseBadge of={tournament} />,
              Starts: when(tournament.startsAt),
              Ends: when(tournament.endsAt),
              Tables: figure(tournament.tables),
              "Players seated": figure(tournament.seated),
              Id: tournament.id,
            }}
          />
          <Tabs page={linkTo("tournaments", id)} tabs={TABS} />
          {chosenTab(TABS) === "tables" ? (
            <Tables tournament={tournament} />
          ) : (
            <Settings tournament={tournament} />
          )}
        </Screen>
      )}
    </Await>
  );
}

function Actions({ tournament }: { tournament: Tournament }) {
  const { id, name, phase, series, startsAt } = tournament;
  // Any end that has passed means now. This browser's clock may be ahead of the server's.
  const end = () =>
    tournaments.edit(id, { endsAt: new Date(Date.parse(startsAt) + 1).toISOString() });
  return (
    <>
      {series !== null && (
        <a class="button" href={linkTo("series", series)}>
          Open its series
        </a>
      )}
      {may("operate") && (
        <a class="button" href={linkTo("tournaments", "new", { copy: id })}>
          Duplicate
        </a>
      )}
      {phase === "running" && (
        <Confirm
          label="End now"
          needs="operate"
          title={`End ${name} now?`}
          action="End and pay rewards"
          danger
          onSubmit={end}
        >
          The standings freeze, and each player at a table gets the reward for their place.
        </Confirm>
      )}
      {isOpen(tournament) && (
        <Confirm
          label="Cancel tournament"
          needs="operate"
          title={`Cancel ${name}?`}
          action="Yes, cancel it"
          danger
          onSubmit={() => tournaments.cancel(id)}
        >
          No reward is paid for any place, unclaimed milestone rewards are taken back, and it cannot
          be started again.
          {series !== null && " The rest of its series goes on."}
        </Confirm>
      )}
    </>
  );
}
