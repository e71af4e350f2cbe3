import { useState } from "preact/hooks";
import { Dialog } from "../../../client/src/common/Dialog.tsx";
import type { Tournament } from "../admin.ts";
import { Download } from "../common/Download.tsx";
import { Card } from "../common/layout.tsx";
import { LivePaged, Paged } from "../common/Paged.tsx";
import { PlayerPicker } from "../players/PlayerPicker.tsx";
import { tournaments } from "../state/api.ts";
import { may } from "../state/session.ts";
import { Disqualified } from "./Disqualified.tsx";
import { type Entrant, EntryDialog } from "./EntryDialog.tsx";
import { Standings } from "./Standings.tsx";

const WHY_EMPTY: Record<Tournament["phase"], string> = {
  scheduled: "Tables open once it runs.",
  running: "Nobody has reached the threshold yet.",
  settling: "The rewards are being paid.",
  ended: "Nobody reached the threshold.",
  cancelled: "A cancelled tournament keeps no tables.",
};

export function Tables({ tournament }: { tournament: Tournament }) {
  const { id, phase } = tournament;
  const [searching, setSearching] = useState(false);
  const [chosen, setChosen] = useState<Entrant>();
  const running = phase === "running";
  const Pages = running ? LivePaged : Paged;
  function pick(player: Entrant) {
    setSearching(false);
    setChosen(player);
  }
  return (
    <>
      <div class="actions">
        {tournament.tables > 0 && (
          <Download load={() => tournaments.standingsCsv(id)} file={`standings-${id}.csv`} />
        )}
        {running && (
          <button type="button" class="button" onClick={() => setSearching(true)}>
            Find a player
          </button>
        )}
      </div>
      <Pages key={phase} load={(after) => tournaments.tables(id, after)}>
        {({ tables }) => (
          <div class="tables">
            {tables.length === 0 && <p class="empty">{WHY_EMPTY[phase]}</p>}
            {tables.map((table) => (
              <Card key={table.id} title={`Table ${table.id}`} actions={`Group ${table.group + 1}`}>
                <Standings
                  table={table}
                  plan={tournament}
                  onCorrect={running && may("operate") ? pick : undefined}
                />
              </Card>
            ))}
          </div>
        )}
      </Pages>
      {running && <Disqualified tournament={id} onOpen={pick} />}
      {searching && (
        <Dialog label="Find a player" onClose={() => setSearching(false)}>
          <h2>Find a player</h2>
          <PlayerPicker verb="Open" onPick={pick} />
        </Dialog>
      )}
      {chosen && (
        <EntryDialog tournament={id} player={chosen} onClose={() => setChosen(undefined)} />
      )}
    </>
  );
}
