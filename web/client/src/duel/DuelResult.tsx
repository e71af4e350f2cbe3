import type { Match, MatchEnd } from "@tiltyard/sdk";
import type { Cards } from "@tiltyard/sdk/cards";
import type { ComponentChildren } from "preact";
import { Marks } from "../common/Marks.tsx";
import { Name } from "../common/Name.tsx";
import { ResultDialog } from "../common/ResultDialog.tsx";
import type { Visit } from "../state/visit.ts";
import { Aftermath } from "../table/Aftermath.tsx";
import { Billing } from "../table/Billing.tsx";
import type { Board } from "../table/board.ts";
import { verdict } from "../text/result.ts";
import { Gains } from "../tournament/Gains.tsx";
import { DuelSpoils } from "./DuelSpoils.tsx";

interface Props {
  visit: Visit;
  match: Match<Cards>;
  board: Board;
  end: MatchEnd;
}

type Rematch = "none" | "asked" | "offered" | "declined";

export function DuelResult({ visit, match, board, end }: Props) {
  const rematch = rematchOf(visit, match);
  const foe = <Name of={board.team("foe")[0]} />;
  const news = {
    none: null,
    asked: <>Waiting for {foe}…</>,
    offered: <>{foe} wants a rematch</>,
    declined: <>{foe} declined a rematch</>,
  }[rematch];
  return (
    <Aftermath board={board} status={news}>
      {(close) => (
        <ResultDialog
          verdict={verdict(end)}
          match={end.match}
          caption={<Billing board={board} />}
          spoils={
            <>
              <DuelSpoils end={end} />
              <Gains of="fightGains" />
              <Marks terms={match.terms} />
              <p class="rematch" role="status">
                {news}
              </p>
            </>
          }
          onClose={close}
        >
          <Choices visit={visit} match={match} rematch={rematch} />
          <Choice onClick={() => visit.leaveTable()}>Lobby</Choice>
        </ResultDialog>
      )}
    </Aftermath>
  );
}

function rematchOf({ room, offers, declined }: Visit, { id }: Match<Cards>): Rematch {
  if (room.value?.rematch === id) return "asked";
  if (offers.value.some(({ match }) => match === id)) return "offered";
  return declined.value === id ? "declined" : "none";
}

function Choices({ visit, match, rematch }: Pick<Props, "visit" | "match"> & { rematch: Rematch }) {
  const { client } = visit;
  const ask = () => visit.askRematch(match.id);
  // The keys keep the focus from passing to a button that means something else.
  if (rematch === "asked") {
    return (
      <Choice key="cancel" onClick={() => client.leaveQueue()}>
        Cancel rematch
      </Choice>
    );
  }
  if (rematch === "offered") {
    return (
      <>
        <Choice key="rematch" primary onClick={ask}>
          Accept rematch
        </Choice>
        <Choice key="decline" onClick={() => client.declineRematch(match.id)}>
          Decline
        </Choice>
      </>
    );
  }
  return (
    <>
      {visit.mayQueue && (
        <Choice key="again" primary onClick={() => visit.seekDuel()}>
          Play again
        </Choice>
      )}
      {!match.terms.bots && (
        <Choice key="rematch" primary={!visit.mayQueue} onClick={ask}>
          Rematch
        </Choice>
      )}
    </>
  );
}

function Choice({
  primary,
  ...button
}: {
  primary?: boolean;
  onClick(): void;
  children: ComponentChildren;
}) {
  return <button type="button" class={primary ? "button primary" : "button"} {...button} />;
}
