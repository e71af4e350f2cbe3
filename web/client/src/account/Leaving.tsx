import type { Me } from "@tiltyard/sdk";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Dialog } from "../common/Dialog.tsx";
import { complain, notify } from "../state/notice.ts";
import { signOut, switchPlayer } from "../state/session.ts";
import type { Visit } from "../state/visit.ts";

const NO_WAY_BACK = "You have no password, so this browser is your only way back to this player.";

export function Leaving({ visit, me }: { visit: Visit; me: Me }) {
  const [asking, ask] = useState<"here" | "everywhere" | null>(null);
  const canReturn = me.email !== null || me.studio;
  const close = () => ask(null);
  function signOutEverywhere(then: () => void) {
    close();
    visit.client.api.signOutEverywhere().then(then, complain);
  }
  return (
    <section class="panel leaving" aria-label="Signing out">
      <div class="actions">
        <button type="button" class="button" onClick={switchPlayer}>
          Switch player
        </button>
        <button
          type="button"
          class="button"
          onClick={() => (canReturn ? signOut(visit) : ask("here"))}
        >
          Sign out
        </button>
        <button type="button" class="button" onClick={() => ask("everywhere")}>
          Sign out everywhere
        </button>
      </div>
      <small class="muted">Switching keeps you in this browser’s list. Signing out does not.</small>
      {asking === "here" && (
        <Question title="Sign out for good?" detail={NO_WAY_BACK} onClose={close}>
          <button type="button" class="button" onClick={close}>
            Stay
          </button>
          <button type="button" class="button danger" onClick={() => signOut(visit)}>
            Yes, sign out
          </button>
        </Question>
      )}
      {asking === "everywhere" && (
        <Question
          title="Sign out everywhere?"
          detail={`Every other device is signed out at once. ${canReturn ? "" : NO_WAY_BACK}`}
          onClose={close}
        >
          <button
            type="button"
            class="button"
            onClick={() => signOutEverywhere(() => notify("Your other devices are signed out."))}
          >
            All but this one
          </button>
          <button
            type="button"
            class="button danger"
            onClick={() => signOutEverywhere(() => signOut(visit))}
          >
            This one too
          </button>
        </Question>
      )}
    </section>
  );
}

interface QuestionProps {
  title: string;
  detail: string;
  onClose(): void;
  /** The answers. */
  children: ComponentChildren;
}

function Question({ title, detail, onClose, children }: QuestionProps) {
  return (
    <Dialog label={title} class="narrow" onClose={onClose}>
      <h2>{title}</h2>
      <p>{detail}</p>
      <div class="actions">{children}</div>
    </Dialog>
  );
}
