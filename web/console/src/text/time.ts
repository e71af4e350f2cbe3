import { Temporal } from "temporal-polyfill";
import { zone } from "../state/zone.ts";

const DAY_MS = 86_400_000;

const DAY_AND_TIME = {
  year: "numeric",
  month: "short",
  day: "numeric",
  hour: "2-digit",
  minute: "2-digit",
} as const;

export function when(time: string): string {
  return new Date(time).toLocaleString(undefined, { ...DAY_AND_TIME, timeZone: zone.value });
}

export function period(
  { startsAt, endsAt }: { startsAt: string; endsAt: string },
  timeZone = zone.value,
): string {
  const format = new Intl.DateTimeFormat(undefined, {
    ...DAY_AND_TIME,
    weekday: "short",
    timeZone,
  });
  return format.formatRange(new Date(startsAt), new Date(endsAt));
}

/** As a `datetime-local` input has it. */
export function toWallClock(time: string, timeZone = zone.value): string {
  const zoned = Temporal.Instant.from(time).toZonedDateTimeISO(timeZone);
  return zoned.toPlainDateTime().toString({ smallestUnit: "minute" });
}

export function fromWallClock(text: string, timeZone = zone.value): string {
  return Temporal.PlainDateTime.from(text).toZonedDateTime(timeZone).toInstant().toString();
}

export function inDays(days: number): string {
  return new Date(Date.now() + days * DAY_MS).toISOString();
}

export function isPast(time: string): boolean {
  return Date.parse(time) <= Date.now();
}
