import { useEffect } from "preact/hooks";
import { Avatar } from "../art/Avatar.tsx";
import { DeadEnd, isUnknown, Loading } from "../common/Loading.tsx";
import { Name } from "../common/Name.tsx";
import { MODE } from "../state/mode.ts";
import { PATHS } from "../state/route.ts";
import { useLoaded } from "../state/use-loaded.ts";
import type { Visit } from "../state/visit.ts";

/** A link alone starts no duel: whoever follows it is asked first. */
export function InviteScreen({ visit, code }: { visit: Visit; code: string }) {
  const { value: invite, error } = useLoaded(() => visit.client.api.invite(code), code);
  const hosting = invite?.mode === MODE && invite.host.id === visit.player.id;
  useEffect(() => {
    if (hosting) visit.acceptInvite(code);
  }, [hosting]);

  if (isUnknown(error)) {
    return (
      <DeadEnd title="No such invite">
        It has been used, replaced by another, or has expired.
      </DeadEnd>
    );
  }
  if (!invite || hosting) return <Loading title="Breaking the seal" error={error} />;
  if (invite.mode !== MODE) {
    return (
      <DeadEnd title="Another game">This invite is to a game that this page cannot show.</DeadEnd>
    );
  }
  return (
    <main class="centred">
      <div class="panel waiting">
        <span class="emblem">
          <Avatar of={invite.host} />
        </span>
        <h1>A challenge</h1>
        <p>
          <b>
            <Name of={invite.host} />
          </b>{" "}
          invites you to a private duel.
        </p>
        <div class="actions">
          <button type="button" class="button primary" onClick={() => visit.acceptInvite(code)}>
            Accept
          </button>
          <a class="button" href={PATHS.lobby}>
            Not now
          </a>
        </div>
      </div>
    </main>
  );
}
