import { useState } from "preact/hooks";
import { Credits } from "../common/Credits.tsx";
import { HowToPlay } from "../common/HowToPlay.tsx";
import { Name } from "../common/Name.tsx";
import { Waiting } from "../common/Waiting.tsx";
import { useLoaded } from "../state/use-loaded.ts";
import { MODE, signOut, type Visit } from "../state/visit.ts";
import { sentence } from "../text/words.ts";
import { ClassChoice } from "./ClassChoice.tsx";
import { DeckList } from "./DeckList.tsx";
import { RecentDuels } from "./RecentDuels.tsx";

export function Lobby({ visit }: { visit: Visit }) {
  const { api } = visit.client;
  const guest = visit.guest.value;
  const [dialog, setDialog] = useState<"rules" | "deck" | null>(null);
  // Loaded again after a reconnect, because a deploy may have changed the cards.
  const { value: content, error } = useLoaded(async () => {
    const mode = (await api.modes()).find(({ mode }) => mode === MODE);
    if (!mode) throw new Error("this server does not host the card duel");
    return api.content(mode.content);
  }, visit.status.value);

  const chosen = content?.classes.find(({ id }) => id === guest.class) ?? content?.classes[0];
  if (!content || !chosen) {
    return (
      <Waiting title="Opening the gates">
        {error ? <p role="alert">{sentence(error)}</p> : null}
      </Waiting>
    );
  }
  const close = () => setDialog(null);
  return (
    <main class="lobby">
      <header class="bar">
        <h1 class="wordmark">Tiltyard</h1>
        <Name of={guest.player} />
        <button type="button" class="link" onClick={signOut}>
          Switch player
        </button>
      </header>
      <section class="muster">
        <ClassChoice
          classes={content.classes}
          chosen={chosen}
          onChoose={(id) => visit.chooseClass(id)}
        />
        <div class="actions">
          <button
            type="button"
            class="button primary grand"
            onClick={() => visit.seekDuel(chosen.id)}
          >
            Find a duel
          </button>
          <button type="button" class="button" onClick={() => setDialog("deck")}>
            See the deck
          </button>
          <button type="button" class="button" onClick={() => setDialog("rules")}>
            How to play
          </button>
        </div>
      </section>
      <RecentDuels visit={visit} />
      <Credits />
      {dialog === "rules" && <HowToPlay content={content} onClose={close} />}
      {dialog === "deck" && <DeckList content={content} of={chosen} onClose={close} />}
    </main>
  );
}
