import { TiltyardError } from "@tiltyard/sdk";
import { useEffect } from "preact/hooks";
import { DeadEnd, Loading } from "../common/Loading.tsx";
import { go, PATHS } from "../state/route.ts";
import { useLoaded } from "../state/use-loaded.ts";
import type { Visit } from "../state/visit.ts";

/** Joins the party, and goes on to the lobby. */
export function PartyLink({ visit, code }: { visit: Visit; code: string }) {
  const { value: party, error } = useLoaded(() => visit.client.joinParty(code), code);
  useEffect(() => party && go(PATHS.lobby, "replace"), [party]);
  switch (error instanceof TiltyardError && error.code) {
    case "unknown_code":
      return <DeadEnd title="No such party">It has broken up, or the link is not whole.</DeadEnd>;
    case "already_in_party":
      return <DeadEnd title="Already in a party">Leave yours before you join another.</DeadEnd>;
    case "full":
      return (
        <DeadEnd title="The party is full">Somebody has to leave before you can join.</DeadEnd>
      );
    default:
      return <Loading title="Joining the party" error={error} />;
  }
}
