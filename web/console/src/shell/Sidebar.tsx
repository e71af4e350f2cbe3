import { useEffect, useState } from "preact/hooks";
import type { Caller } from "../admin.ts";
import { linkTo, place, type Section } from "../state/place.ts";
import { may, type Right, signOut } from "../state/session.ts";
import { chooseZone, ZONES, zone } from "../state/zone.ts";
import { ROLES } from "../text/names.ts";

const MENU: Record<string, [Section, string, Right?][]> = {
  Plan: [
    ["calendar", "Calendar"],
    ["tournaments", "Tournaments"],
    ["series", "Series"],
    ["bots", "Bot rules"],
  ],
  Community: [
    ["players", "Players"],
    ["segments", "Segments"],
    ["matches", "Matches"],
    ["anti-cheat", "Anti-cheat"],
  ],
  Server: [
    ["game", "Modes and content"],
    ["notice", "Notice", "operate"],
    ["audit", "Audit log"],
    ["keys", "Keys", "own"],
    ["webhooks", "Webhooks", "own"],
  ],
};

export function Sidebar({ caller }: { caller: Caller }) {
  /** A narrow window hides the menu, until it is asked for and then until the route changes. */
  const [open, setOpen] = useState(false);
  useEffect(() => setOpen(false), [place.value]);
  useEffect(() => nameTab(place.value.section), [place.value]);
  return (
    <aside class="sidebar" data-open={open}>
      <header>
        <p class="wordmark">Tiltyard</p>
        <button type="button" class="link" aria-expanded={open} onClick={() => setOpen(!open)}>
          Menu
        </button>
      </header>
      <nav aria-label="Console">
        {Object.entries(MENU).map(([title, entries]) => (
          <div key={title}>
            <p>{title}</p>
            {entries
              .filter(([, , right]) => !right || may(right))
              .map(([section, label]) => (
                <a
                  key={section}
                  href={linkTo(section)}
                  aria-current={section === place.value.section && "page"}
                >
                  {label}
                </a>
              ))}
          </div>
        ))}
        <a href="/docs" target="_blank" rel="noreferrer">
          API reference
        </a>
      </nav>
      <footer>
        <ZoneChoice />
        <p>
          <b>{caller.name}</b> · {ROLES[caller.role]}
        </p>
        <button type="button" class="link" onClick={signOut}>
          Sign out
        </button>
      </footer>
    </aside>
  );
}

function nameTab(current: string): void {
  const [, label] =
    Object.values(MENU)
      .flat()
      .find(([section]) => section === current) ?? [];
  document.title = label ? `${label} · Tiltyard console` : "Tiltyard console";
}

function ZoneChoice() {
  return (
    <div>
      <label for="zone">Show times in</label>
      <select
        id="zone"
        value={zone.value}
        onChange={({ currentTarget }) => chooseZone(currentTarget.value)}
      >
        {ZONES.map((name) => (
          <option key={name}>{name}</option>
        ))}
      </select>
    </div>
  );
}
