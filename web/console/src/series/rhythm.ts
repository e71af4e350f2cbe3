/** In cron's order, where Sunday is 0. */
const CRON_DAYS = ["SUN", "MON", "TUE", "WED", "THU", "FRI", "SAT"];

export const WEEKDAYS = [...CRON_DAYS.slice(1), "SUN"];

/** A cron expression as the form shows it. Each kind uses only some of the fields. */
export interface Rhythm {
  kind: "daily" | "weekly" | "monthly" | "custom";
  /** Such as 18:00. */
  time: string;
  weekdays: string[];
  day: number;
  cron: string;
}

export function dayName(weekday: string): string {
  return weekday.charAt(0) + weekday.slice(1).toLowerCase();
}

export function toRhythm(cron: string): Rhythm {
  const custom: Rhythm = { kind: "custom", time: "18:00", weekdays: ["FRI"], day: 1, cron };
  const fields = cron.toUpperCase().match(/^(\d\d?) (\d\d?) (\*|\d\d?) \* (\S+)$/);
  if (!fields) return custom;
  const [, minute = "", hour = "", day, week = ""] = fields;
  const timed = { ...custom, time: `${hour.padStart(2, "0")}:${minute.padStart(2, "0")}` };
  if (week === "*") {
    return day === "*"
      ? { ...timed, kind: "daily" }
      : { ...timed, kind: "monthly", day: Number(day) };
  }
  const weekdays = week.split(",").map((name) => CRON_DAYS[Number(name) % 7] ?? name);
  const isWeekly = day === "*" && weekdays.every((name) => WEEKDAYS.includes(name));
  return isWeekly ? { ...timed, kind: "weekly", weekdays } : custom;
}

export function toCron({ kind, time, weekdays, day, cron }: Rhythm): string {
  if (kind === "custom") return cron;
  const [hour = 0, minute = 0] = time.split(":").map(Number);
  const days = { daily: "* * *", weekly: `* * ${weekdays.join(",")}`, monthly: `${day} * *` };
  return `${minute} ${hour} ${days[kind]}`;
}

export function describe(cron: string): string {
  const { kind, time, weekdays, day } = toRhythm(cron);
  return {
    daily: `Every day at ${time}`,
    weekly: `Every ${weekdays.map(dayName).join(", ")} at ${time}`,
    monthly: `Day ${day} of each month at ${time}`,
    custom: cron,
  }[kind];
}
