import { notify } from "../../../client/src/state/notice.ts";
import { go } from "../../../client/src/state/route.ts";
import { useLoaded } from "../../../client/src/state/use-loaded.ts";
import type { Plan } from "../admin.ts";
import { openCalendarAt } from "../calendar/Planner.tsx";
import { Await } from "../common/Await.tsx";
import { Screen } from "../common/layout.tsx";
import { same, useSlot } from "../form/slot.ts";
import { BLANK_DESIGN, minutesOf, planOf } from "../plan/plan.ts";
import { tournaments } from "../state/api.ts";
import { linkTo, place } from "../state/place.ts";
import { may } from "../state/session.ts";
import { useUnsaved } from "../state/use-unsaved.ts";
import { TournamentForm } from "./TournamentForm.tsx";

const MINUTE_MS = 60_000;
const HOUR_MS = 60 * MINUTE_MS;

/** The route may name a tournament to `copy`, or the times that were selected on the calendar. */
async function firstDraft(query: URLSearchParams): Promise<Plan> {
  const copied = query.get("copy");
  const model = copied === null ? null : planOf(await tournaments.show(copied));
  const nextHour = Math.ceil(Date.now() / HOUR_MS) * HOUR_MS;
  const thisMinute = Math.floor(Date.now() / MINUTE_MS) * MINUTE_MS;
  const start = Math.max(Date.parse(query.get("startsAt") ?? "") || nextHour, thisMinute);
  const length = model ? minutesOf(model) * MINUTE_MS : 24 * HOUR_MS;
  const end = Date.parse(query.get("endsAt") ?? "") || start + length;
  const times = { startsAt: new Date(start).toISOString(), endsAt: new Date(end).toISOString() };
  return { ...(model ?? BLANK_DESIGN), ...times };
}

export function NewTournament() {
  const draft = useLoaded(() => firstDraft(place.value.query));
  return (
    <Screen title="New tournament">
      <Await for={draft}>{(plan) => <Editor initial={plan} />}</Await>
    </Screen>
  );
}

function Editor({ initial }: { initial: Plan }) {
  const plan = useSlot(initial);
  useUnsaved(!same(initial, plan.value));
  async function create() {
    const { name, startsAt } = await tournaments.create(plan.value);
    openCalendarAt(startsAt);
    go(linkTo("calendar"));
    notify(`${name} is on the calendar.`);
  }
  return (
    <TournamentForm
      action="Create tournament"
      readOnly={!may("operate")}
      slot={plan}
      onSubmit={create}
    />
  );
}
