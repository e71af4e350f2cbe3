import { signal } from "@preact/signals";
import { attempt } from "../../../client/src/state/storage.ts";

const STORED_ZONE = "tiltyard.zone";

const OWN_ZONE = new Intl.DateTimeFormat().resolvedOptions().timeZone;

export const ZONES = [...new Set([OWN_ZONE, "UTC", ...Intl.supportedValuesOf("timeZone")])];

const stored = attempt(() => localStorage.getItem(STORED_ZONE));

/** The one in which the console shows and reads all times. */
export const zone = signal(ZONES.find((name) => name === stored) ?? OWN_ZONE);

export function chooseZone(name: string): void {
  zone.value = name;
  attempt(() => localStorage.setItem(STORED_ZONE, name));
}
