import type { EventInput } from "fullcalendar";
import type { Tournament } from "../admin.ts";
import { isOpen } from "../plan/plan.ts";
import { linkTo } from "../state/place.ts";
import { may } from "../state/session.ts";

export function colourOf(phase: string): string {
  return `var(--${phase})`;
}

export function linkToTournament({ id, phase }: Tournament): string {
  return linkTo("tournaments", id, { tab: phase === "scheduled" ? "settings" : undefined });
}

export function toEntry(tournament: Tournament): EventInput {
  const { id, name, phase, series, startsAt, endsAt } = tournament;
  return {
    id: String(id),
    title: series === null ? name : `↻ ${name}`,
    start: startsAt,
    end: endsAt,
    url: linkToTournament(tournament),
    color: colourOf(phase),
    className: `entry ${phase}`,
    startEditable: may("operate") && phase === "scheduled",
    durationEditable: may("operate") && isOpen(tournament),
    extendedProps: { tournament },
  };
}
