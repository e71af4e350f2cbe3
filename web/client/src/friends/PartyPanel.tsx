import type { PartyMember, PartyStatus } from "@tiltyard/sdk";
import { useState } from "preact/hooks";
import { CopyLink } from "../common/CopyLink.tsx";
import { Dialog } from "../common/Dialog.tsx";
import { Form } from "../common/Form.tsx";
import { PlayerLink } from "../common/PlayerLink.tsx";
import { complain } from "../state/notice.ts";
import { pathTo } from "../state/route.ts";
import { useAction } from "../state/use-action.ts";
import type { Visit } from "../state/visit.ts";
import { count, spacedCode } from "../text/words.ts";

export function PartyPanel({ visit }: { visit: Visit }) {
  const party = visit.party.value;
  return (
    <section class="panel fellowship" aria-label="Party">
      {party ? <Party visit={visit} party={party} /> : <NoParty visit={visit} />}
    </section>
  );
}

function NoParty({ visit: { client } }: { visit: Visit }) {
  const [typed, setTyped] = useState("");
  // A pasted link ends in its code.
  const action = useAction(() => client.joinParty(typed.slice(typed.lastIndexOf("/") + 1)));
  return (
    <header>
      <h2>Party</h2>
      <button type="button" class="button" onClick={() => client.createParty().catch(complain)}>
        Start a party
      </button>
      <Form label="Join a party" action={action}>
        <div class="field">
          <input
            required
            aria-label="Party code or link"
            placeholder="Code or link"
            autocomplete="off"
            value={typed}
            onInput={({ currentTarget }) => setTyped(currentTarget.value)}
          />
          <button type="submit" class="button" disabled={action.busy}>
            Join
          </button>
        </div>
      </Form>
    </header>
  );
}

function Party({ visit, party: { code, members, away } }: { visit: Visit; party: PartyStatus }) {
  const [sharing, share] = useState(false);
  return (
    <>
      <header>
        <h2>
          Party <span class="code">{spacedCode(code)}</span>
        </h2>
        <button type="button" class="link" onClick={() => share(true)}>
          Share link
        </button>
        <button type="button" class="link" onClick={() => visit.client.leaveParty()}>
          Leave party
        </button>
      </header>
      <ul aria-label="Members">
        {members.map((member) => (
          <Member key={member.player.id} visit={visit} member={member} />
        ))}
        {away > 0 && <li class="muted">{count(away, "member")} reconnecting…</li>}
      </ul>
      {sharing && (
        <Dialog label="Share this party" onClose={() => share(false)}>
          <h2>Share this party</h2>
          <p>
            Friends can open the link, or type <b class="code">{spacedCode(code)}</b> in their
            lobby.
          </p>
          <CopyLink path={pathTo("party", code)} />
        </Dialog>
      )}
    </>
  );
}

function Member({
  visit,
  member: { player, ready, invite },
}: {
  visit: Visit;
  member: PartyMember;
}) {
  const own = player.id === visit.player.id;
  return (
    <li>
      <PlayerLink of={player} />
      {own && <span class="tag">you</span>}
      {ready && <span class="tag rated">ready</span>}
      {invite && !own && (
        <button type="button" class="button primary" onClick={() => visit.acceptInvite(invite)}>
          Join duel
        </button>
      )}
    </li>
  );
}
