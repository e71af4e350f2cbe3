import { useMemo, useState } from "preact/hooks";
import { notify } from "../../../client/src/state/notice.ts";
import { go } from "../../../client/src/state/route.ts";
import { sentence } from "../../../client/src/text/words.ts";
import type { Occurrence } from "../admin.ts";
import { Screen } from "../common/layout.tsx";
import { Problem } from "../form/Field.tsx";
import { FormDialog } from "../form/FormDialog.tsx";
import { tournaments } from "../state/api.ts";
import { linkTo } from "../state/place.ts";
import { may } from "../state/session.ts";
import { useLiveAnswer } from "../state/use-answer.ts";
import { PHASES } from "../text/names.ts";
import { refusalText } from "../text/refusal.ts";
import { isPast, period } from "../text/time.ts";
import { NewLinks } from "../tournament/NewLinks.tsx";
import { colourOf, toEntry } from "./entries.ts";
import { type Move, Planner } from "./Planner.tsx";

const HOW =
  "Select days or hours to plan a tournament. Drag one to move it, or its end to resize it.";

export function CalendarScreen() {
  const [shown, setShown] = useState<Occurrence>();
  const [doubted, setDoubted] = useState<Move>();
  const { value = [], error } = useLiveAnswer(
    async () => (shown ? tournaments.between(shown.startsAt, shown.endsAt) : []),
    shown,
  );
  // New entries would take one out of the hand that drags it.
  const looks = JSON.stringify(
    value.map((one) => [one.id, one.name, one.phase, one.startsAt, one.endsAt]),
  );
  const entries = useMemo(() => value.map(toEntry), [looks]);

  function move(wish: Move) {
    if (consequence(wish)) {
      wish.undo();
      setDoubted(wish);
      return;
    }
    carryOut(wish).catch((refusal) => {
      wish.undo();
      notify(`${wish.tournament.name} stays where it was. ${refusalText(refusal)}`);
    });
  }

  return (
    <Screen title="Calendar" about={may("operate") && HOW} actions={<NewLinks />}>
      {!!error && <Problem text={sentence(error)} />}
      <Planner
        entries={entries}
        onShow={setShown}
        onSelect={(range) => go(linkTo("tournaments", "new", range))}
        onMove={move}
      />
      <Legend />
      {doubted && (
        <FormDialog
          title={`Move ${doubted.tournament.name} into the past?`}
          action="Move it"
          danger
          onSubmit={() => carryOut(doubted)}
          onClose={() => setDoubted(undefined)}
        >
          <p>{consequence(doubted)} That cannot be undone.</p>
        </FormDialog>
      )}
    </Screen>
  );
}

/** What a slip of the mouse must not do unasked. */
function consequence({ tournament, to }: Move): string | null {
  const isOver = isPast(to.endsAt);
  if (tournament.phase === "running")
    return isOver ? "It ends at once and pays its rewards." : null;
  // The server refuses one that would be over before it has begun.
  return isPast(to.startsAt) && !isOver ? "It starts at once." : null;
}

async function carryOut({ tournament, to }: Move): Promise<void> {
  const times = tournament.phase === "scheduled" ? to : { endsAt: to.endsAt };
  const moved = await tournaments.edit(tournament.id, times);
  notify(`${moved.name} now runs ${period(moved)}.`);
}

function Legend() {
  return (
    <p class="legend">
      {Object.entries(PHASES).map(([phase, words]) => (
        <span key={phase} style={{ "--key": colourOf(phase) }}>
          {words}
        </span>
      ))}
      ↻ Part of a series
    </p>
  );
}
