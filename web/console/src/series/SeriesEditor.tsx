import { notify } from "../../../client/src/state/notice.ts";
import { go } from "../../../client/src/state/route.ts";
import { useLoaded } from "../../../client/src/state/use-loaded.ts";
import type { Recurrence } from "../admin.ts";
import { Await } from "../common/Await.tsx";
import { Screen } from "../common/layout.tsx";
import { SelectField } from "../form/inputs.tsx";
import { Optional } from "../form/Optional.tsx";
import { same, useSlot } from "../form/slot.ts";
import { TimeField } from "../form/TimeField.tsx";
import { PlanForm } from "../plan/PlanForm.tsx";
import { BLANK_DESIGN, minutesOf } from "../plan/plan.ts";
import { series } from "../state/api.ts";
import { linkTo } from "../state/place.ts";
import { may } from "../state/session.ts";
import { useSettled } from "../state/use-answer.ts";
import { useUnsaved } from "../state/use-unsaved.ts";
import { ZONES, zone } from "../state/zone.ts";
import { inDays, period } from "../text/time.ts";
import { DurationFields } from "./DurationFields.tsx";
import { RhythmFields } from "./RhythmFields.tsx";

const EDITING =
  "A change reaches its tournaments that have not begun, except those that were edited or cancelled alone.";

async function load(id: string): Promise<Recurrence> {
  if (id === "new") {
    const plan = { ...BLANK_DESIGN, startsAt: null, endsAt: null };
    return { cron: "0 18 * * FRI", timeZone: zone.value, duration: "2d", plan };
  }
  const found = (await series.list()).series.find((one) => one.id === id);
  if (!found) throw new Error("there is no such series");
  const { cron, timeZone, duration, plan } = found;
  return { cron, timeZone, duration, plan };
}

/** Of the plan it sends only the times, so that the dates show while the rest is unfinished. */
function useOccurrences({ plan: { startsAt, endsAt }, ...rhythm }: Recurrence) {
  const asked = useSettled({
    ...rhythm,
    plan: { ...BLANK_DESIGN, startsAt, endsAt },
  });
  return useLoaded(async () => {
    const { occurrences } = await series.preview(asked);
    return { occurrences, timeZone: asked.timeZone };
  }, asked);
}

export function SeriesEditor({ id }: { id: string }) {
  return (
    <Screen title={id === "new" ? "New series" : "Series"} about={id !== "new" && EDITING}>
      <Await for={useLoaded(() => load(id))}>
        {(initial) => <Editor id={id} initial={initial} />}
      </Await>
    </Screen>
  );
}

function Editor({ id, initial }: { id: string; initial: Recurrence }) {
  const draft = useSlot(initial);
  useUnsaved(!same(initial, draft.value));
  const plan = draft.at("plan");
  const { timeZone } = draft.value;
  const upcoming = useOccurrences(draft.value);
  const first = upcoming.value?.occurrences[0];

  async function save() {
    await (id === "new" ? series.create(draft.value) : series.replace(id, draft.value));
    go(linkTo("series"));
    notify(`${plan.value.name} is on the calendar.`);
  }

  return (
    <PlanForm
      action={id === "new" ? "Create series" : "Save series"}
      readOnly={!may("operate")}
      slot={plan}
      minutes={first ? minutesOf(first) : 60}
      onSubmit={save}
    >
      <RhythmFields slot={draft.at("cron")} />
      <div class="fields">
        <DurationFields slot={draft.at("duration")} />
        <SelectField
          label="Time zone"
          hint="It keeps its hour there when the clocks change."
          options={[...new Set([initial.timeZone, ...ZONES])].map((name) => [name, name])}
          slot={draft.at("timeZone")}
        />
      </div>
      <div class="fields">
        <Optional label="Begin later" initial={inDays(7)} slot={plan.at("startsAt")}>
          {(time) => <TimeField label="None starts before" timeZone={timeZone} slot={time} />}
        </Optional>
        <Optional label="Stop some day" initial={inDays(90)} slot={plan.at("endsAt")}>
          {(time) => <TimeField label="None starts after" timeZone={timeZone} slot={time} />}
        </Optional>
      </div>
      <section class="occurrences" aria-label="Next tournaments">
        <h3>Next tournaments</h3>
        <Await for={upcoming}>
          {({ occurrences, timeZone }) => (
            <ol>
              {occurrences.map((one) => (
                <li key={one.startsAt}>{period(one, timeZone)}</li>
              ))}
            </ol>
          )}
        </Await>
        {upcoming.value && !first && <p>None is to come.</p>}
      </section>
    </PlanForm>
  );
}
