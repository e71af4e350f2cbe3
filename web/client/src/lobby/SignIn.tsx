import { signInAsGuest } from "@tiltyard/sdk";
import { useState } from "preact/hooks";
import { Crest } from "../art/Crest.tsx";
import { SYMBOLS } from "../art/symbols.ts";
import { Credits } from "../common/Credits.tsx";
import { Name } from "../common/Name.tsx";
import { knownGuests } from "../state/guests.ts";
import { enter } from "../state/visit.ts";
import { sentence } from "../text/words.ts";

const NICKNAME_LENGTH = 24;
const GUESTS_OFFERED = 4;

export function SignIn() {
  const [nickname, setNickname] = useState("");
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState("");

  async function submit(event: Event) {
    event.preventDefault();
    setBusy(true);
    try {
      const session = await signInAsGuest(location.origin, {
        nickname: nickname.trim() || undefined,
      });
      enter({ ...session, live: [], seenAt: Date.now() });
    } catch (error) {
      setProblem(sentence(error));
      setBusy(false);
    }
  }

  return (
    <main class="centred sign-in">
      <header class="livery-gules">
        <Crest art={SYMBOLS.rider} />
        <h1 class="wordmark">Tiltyard</h1>
        <p>A duel of cards at sundown</p>
      </header>
      <form class="panel" onSubmit={submit}>
        <label for="nickname">What shall the herald call you?</label>
        <div class="field">
          <input
            id="nickname"
            dir="auto"
            placeholder="Nickname"
            autocomplete="off"
            maxLength={NICKNAME_LENGTH}
            aria-describedby="problem"
            value={nickname}
            onInput={({ currentTarget }) => setNickname(currentTarget.value)}
          />
          <button type="submit" class="button primary" disabled={busy}>
            Enter
          </button>
        </div>
        <p id="problem" class="problem" role="alert">
          {problem}
        </p>
        {knownGuests()
          .slice(0, GUESTS_OFFERED)
          .map((guest) => (
            <button
              key={guest.player.id}
              type="button"
              class="button known"
              onClick={() => enter(guest)}
            >
              Continue as <Name of={guest.player} />
              {guest.live.length > 0 && <span class="tag">in a duel</span>}
            </button>
          ))}
      </form>
      <Credits />
    </main>
  );
}
