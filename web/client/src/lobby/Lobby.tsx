import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Crest } from "../art/Crest.tsx";
import { SYMBOLS } from "../art/symbols.ts";
import { ClosedSign } from "../common/ClosedSign.tsx";
import { HowToPlay } from "../common/HowToPlay.tsx";
import { Loading } from "../common/Loading.tsx";
import { Page } from "../common/Page.tsx";
import { StatList } from "../common/StatList.tsx";
import { PartyPanel } from "../friends/PartyPanel.tsx";
import { announce } from "../loadout/announce.ts";
import { History } from "../profile/History.tsx";
import { loadOffer, MODE } from "../state/mode.ts";
import { revision } from "../state/notice.ts";
import { PATHS } from "../state/route.ts";
import { useLoaded } from "../state/use-loaded.ts";
import type { Visit } from "../state/visit.ts";
import { LobbyBillboards } from "../tournament/Billboard.tsx";

export function Lobby({ visit }: { visit: Visit }) {
  const { api } = visit.client;
  const [rulesShown, showRules] = useState(false);
  // Loaded again after a reconnect, because a deploy may have changed the cards.
  const { value, error } = useLoaded(
    () => Promise.all([loadOffer(api), api.arena(MODE), api.profile(visit.player.id)]),
    visit.status.value,
    visit.missed.value,
    visit.arena.missed.value,
    revision.value,
  );
  if (!value) return <Loading title="Opening the gates" error={error} />;
  const [offer, { rating, open }, { ratings }] = value;
  const duelRating = ratings.find(({ board }) => board === MODE)?.rating;
  const { champion } = offer;
  return (
    <Page visit={visit} class="lobby">
      <div class="pennons">
        <ClosedSign offer={offer} />
        <LobbyBillboards visit={visit} />
        <Pennon {...announce(offer)}>
          {champion && <StatList stats={champion.stats} />}
          <a class={champion ? "button" : "button primary"} href={PATHS.loadout}>
            {champion ? "Change loadout" : "Choose one"}
          </a>
        </Pennon>
        <Pennon
          name="Duel"
          detail={duelDetail(visit, duelRating)}
          art={SYMBOLS.duel}
          livery="livery-gules"
        >
          {visit.mayQueue && (
            <button type="button" class="button primary" onClick={() => visit.seekDuel()}>
              Find a duel
            </button>
          )}
          <button
            type="button"
            class={visit.mayQueue ? "button" : "button primary"}
            onClick={() => visit.hostDuel()}
          >
            {visit.mayQueue ? "Invite a friend" : "Private duel"}
          </button>
        </Pennon>
        <Pennon
          name="Arena"
          detail={`Fight rivals and monsters at your own pace. Your rating is ${Math.round(rating)}.`}
          art={SYMBOLS.arena}
          livery="livery-purpure"
        >
          <a class="button primary" href={open ? PATHS.fight : PATHS.arena}>
            {open ? "Resume fight" : "Enter arena"}
          </a>
        </Pennon>
        <PartyPanel visit={visit} />
      </div>
      <aside>
        <History visit={visit} player={visit.player.id} content={offer.content} />
        <button type="button" class="button" onClick={() => showRules(true)}>
          How to play
        </button>
      </aside>
      {rulesShown && <HowToPlay rules={offer} onClose={() => showRules(false)} />}
    </Page>
  );
}

function duelDetail({ mayQueue }: Visit, rating: number | undefined): string {
  if (!mayQueue)
    return "Duels are one against one, so a party cannot queue. Duel each other instead.";
  return rating === undefined
    ? "Face another player, live and against the clock."
    : `Face another player, live and against the clock. Your rating is ${Math.round(rating)}.`;
}

type PennonProps = ReturnType<typeof announce> & { children: ComponentChildren };

function Pennon({ name, detail, art, livery, children }: PennonProps) {
  return (
    <section class={`pennon ${livery}`} aria-label={name}>
      <span class="cloth" />
      <Crest art={art} />
      <h2>{name}</h2>
      <p>{detail}</p>
      {children}
    </section>
  );
}
