import { Calendar, type CalendarOptions, type EventInput } from "fullcalendar";
import dayGrid from "fullcalendar/daygrid";
import interaction from "fullcalendar/interaction";
import theme from "fullcalendar/themes/breezy";
import timeGrid from "fullcalendar/timegrid";
import "fullcalendar/skeleton.css";
import "fullcalendar/themes/breezy/theme.css";
import "fullcalendar/themes/breezy/palettes/indigo.css";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Occurrence, Tournament } from "../admin.ts";
import { may } from "../state/session.ts";
import { zone } from "../state/zone.ts";
import { period, toWallClock } from "../text/time.ts";

/** Where the calendar was left, for it to open there again. */
const bookmark: { view: string; date?: string } = { view: "dayGridMonth" };

export function openCalendarAt(time: string): void {
  bookmark.date = toWallClock(time);
}

const HOURS = { hour: "2-digit", minute: "2-digit", hour12: false } as const;

const OPTIONS: CalendarOptions = {
  plugins: [dayGrid, timeGrid, interaction, theme],
  headerToolbar: { start: "prev,today,next", center: "title", end: "dayGridMonth,timeGridWeek" },
  height: "100%",
  firstDay: 1,
  fixedWeekCount: false,
  allDaySlot: false,
  // Long enough for a whole day to fit on the screen.
  slotDuration: "02:00",
  snapDuration: "00:30",
  scrollTime: "00:00",
  expandRows: true,
  nowIndicator: true,
  dayMaxEvents: true,
  slotEventOverlap: false,
  eventDisplay: "block",
  displayEventEnd: false,
  views: { timeGridWeek: { titleFormat: { year: "numeric", month: "short", day: "numeric" } } },
  rowEventTitleClass: "clipped",
  columnEventClass: "tall",
  columnEventTitleClass: "wrapped",
  // An entry has room for little of its name, and none for its end.
  eventMouseEnter({ el, event }) {
    el.title = `${event.title}\n${period(rangeOf(event))}`;
  },
  eventTimeFormat: HOURS,
  slotHeaderFormat: HOURS,
  selectAllow: ({ end }) => end.getTime() > Date.now(),
};

export interface Move {
  tournament: Tournament;
  to: Occurrence;
  undo(): void;
}

interface Props {
  entries: EventInput[];
  onShow(range: Occurrence): void;
  onSelect(range: Occurrence): void;
  onMove(move: Move): void;
}

function rangeOf({ start, end }: { start: Date | null; end: Date | null }): Occurrence {
  return { startsAt: start?.toISOString() ?? "", endsAt: end?.toISOString() ?? "" };
}

/** FullCalendar, which draws by itself. It keeps the handlers that it was first given. */
export function Planner({ entries, onShow, onSelect, onMove }: Props) {
  const frame = useRef<HTMLDivElement>(null);
  const calendar = useRef<Calendar | null>(null);
  const timeZone = zone.value;

  useLayoutEffect(() => {
    if (!frame.current) return;
    const made = new Calendar(frame.current, {
      ...OPTIONS,
      timeZone,
      initialView: bookmark.view,
      initialDate: bookmark.date,
      selectable: may("operate"),
      datesSet(range) {
        bookmark.view = range.view.type;
        openCalendarAt(range.view.calendar.getDate().toISOString());
        onShow(rangeOf(range));
      },
      select: (range) => onSelect(rangeOf(range)),
      eventChange: ({ event, revert }) =>
        onMove({ tournament: event.extendedProps.tournament, to: rangeOf(event), undo: revert }),
    });
    made.render();
    calendar.current = made;
    return () => made.destroy();
  }, [timeZone]);

  useLayoutEffect(() => calendar.current?.setOption("events", entries), [entries, timeZone]);

  return (
    <div class="planner">
      <div ref={frame} />
    </div>
  );
}
