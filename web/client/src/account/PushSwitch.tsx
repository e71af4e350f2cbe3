import { useState } from "preact/hooks";
import { pushIsOn, pushSupported, turnPushOff, turnPushOn } from "../state/push.ts";
import { useAction } from "../state/use-action.ts";
import { useLoaded } from "../state/use-loaded.ts";
import type { Visit } from "../state/visit.ts";

export function PushSwitch({ visit, class: variant = "" }: { visit: Visit; class?: string }) {
  const [chosen, choose] = useState<boolean>();
  const found = useLoaded(async () => pushSupported && pushIsOn(visit), visit);
  const on = chosen ?? found.value;
  const toggle = useAction(() => (on ? turnPushOff : turnPushOn)(visit).then(() => choose(!on)));
  if (!pushSupported) return null;
  return (
    <section class={`push-switch ${variant}`} aria-label="Notifications">
      <p>
        <b>Notifications are {on ? "on" : "off"}.</b>{" "}
        <span class="muted">They tell you when a tournament starts or ends.</span>
      </p>
      <button type="button" class="button" disabled={toggle.busy} onClick={toggle.run}>
        {on ? "Turn off" : "Turn on"}
      </button>
      <p class="problem" role="alert">
        {toggle.problem}
      </p>
    </section>
  );
}
