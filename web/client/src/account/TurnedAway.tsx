import type { ComponentChildren } from "preact";
import { Icon } from "../art/Icon.tsx";
import { SYMBOLS } from "../art/symbols.ts";
import { Name } from "../common/Name.tsx";
import { continueAs, switchPlayer } from "../state/session.ts";
import type { Visit } from "../state/visit.ts";
import { sentence } from "../text/words.ts";

/** Why the server has closed this player's connection for good. */
export function TurnedAway({ visit }: { visit: Visit }) {
  const { closedBy } = visit.client;
  const name = <Name of={visit.player} />;
  const again = () => continueAs(visit.guest.value);
  switch (closedBy?.code) {
    case "replaced":
      return (
        <Reason
          title="Signed in elsewhere"
          icon={SYMBOLS.offline}
          way={["Play here", again]}
          switchable
        >
          <p>
            {name} is now playing in another window. To duel that window, be somebody else here.
          </p>
        </Reason>
      );
    case "banned":
      return (
        <Reason title="Banned" icon={SYMBOLS.locked} way={["Try again", again]} switchable>
          <p>{name} may not play here until the ban is lifted.</p>
          <p class="muted" dir="auto">
            {sentence(closedBy)}
          </p>
        </Reason>
      );
    default:
      return (
        <Reason title="Signed out" icon={SYMBOLS.key} way={["Sign in again", switchPlayer]}>
          <p>
            {name} is no longer signed in here.{" "}
            {closedBy?.code === "expired_token"
              ? "It has been too long since the last visit."
              : "The account was signed out everywhere, had its password changed, or was deleted."}
          </p>
        </Reason>
      );
  }
}

interface Props {
  title: string;
  icon: string;
  /** The way on. */
  way: [label: string, take: () => void];
  switchable?: boolean;
  children: ComponentChildren;
}

function Reason({ title, icon, way: [label, take], switchable, children }: Props) {
  return (
    <main class="centred">
      <div class="panel waiting" role="alert">
        <span class="emblem">
          <Icon name={icon} />
        </span>
        <h1>{title}</h1>
        {children}
        <div class="actions">
          <button type="button" class="button primary" onClick={take}>
            {label}
          </button>
          {switchable && (
            <button type="button" class="button" onClick={switchPlayer}>
              Switch player
            </button>
          )}
        </div>
      </div>
    </main>
  );
}
