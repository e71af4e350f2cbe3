import type { MatchId } from "@tiltyard/sdk";
import { useState } from "preact/hooks";
import { ClosedSign } from "../common/ClosedSign.tsx";
import { Loading } from "../common/Loading.tsx";
import { Page } from "../common/Page.tsx";
import { Surrender } from "../common/Surrender.tsx";
import { ChampionLine } from "../loadout/ChampionLine.tsx";
import type { ArenaVisit } from "../state/arena.ts";
import { loadOffer, MODE } from "../state/mode.ts";
import { revision } from "../state/notice.ts";
import { PATHS } from "../state/route.ts";
import { useLoaded } from "../state/use-loaded.ts";
import type { Visit } from "../state/visit.ts";
import { count } from "../text/words.ts";
import { EncounterCard } from "./EncounterCard.tsx";

export function ArenaScreen({ visit }: { visit: Visit }) {
  const { arena, client } = visit;
  const { value, error } = useLoaded(
    () => Promise.all([client.api.arena(MODE), loadOffer(client.api)]),
    visit.status.value,
    arena.missed.value,
    revision.value,
  );
  if (!value) return <Loading title="Opening the arena" error={error} />;
  const [{ rating, fights, open }, offer] = value;
  const barred = open !== null || arena.busy.value;
  return (
    <Page visit={visit} class="arena">
      <ClosedSign offer={offer} />
      <section class="panel standing" aria-label="Your standing">
        <h2>The arena</h2>
        <p class="rating">
          <b>{Math.round(rating)}</b>
          <span class="muted">
            {fights ? `rating after ${count(fights, "fight")}` : "starting rating"}
          </span>
        </p>
        <ChampionLine offer={offer} />
        {open ? (
          <OpenFight arena={arena} match={open} />
        ) : (
          <>
            <button
              type="button"
              class="button primary grand"
              disabled={barred}
              onClick={() => arena.start()}
            >
              Fight a rival
            </button>
            <p class="muted">
              The AI plays the champion of someone near your rating. If there is nobody, you get the
              nearest encounter.
            </p>
          </>
        )}
      </section>
      <ul class="encounters" aria-label="Encounters">
        {offer.content.encounters.map((encounter) => (
          <EncounterCard
            key={encounter.id}
            content={offer.content}
            encounter={encounter}
            ownRating={rating}
            disabled={barred}
            onFight={() => arena.start(encounter.id)}
          />
        ))}
      </ul>
    </Page>
  );
}

function OpenFight({ arena, match }: { arena: ArenaVisit; match: MatchId }) {
  const [asking, setAsking] = useState(false);
  return (
    <>
      <a class="button primary grand" href={PATHS.fight}>
        Resume fight
      </a>
      <p class="muted">You have a fight open. Finish it or give it up before you take another.</p>
      <button
        type="button"
        class="button"
        disabled={arena.busy.value}
        onClick={() => setAsking(true)}
      >
        Give up
      </button>
      {asking && (
        <Surrender
          verb="Give up"
          onConfirm={() => arena.giveUp(match)}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  );
}
