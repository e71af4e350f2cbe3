import type { RunningTournament } from "@tiltyard/sdk";
import type { ComponentChildren } from "preact";
import { ItemList } from "../rewards/ItemList.tsx";
import { MODE } from "../state/mode.ts";
import { figure, places, points } from "../text/tournament.ts";

interface Props {
  running: RunningTournament;
}

export function Prizes({ running: { rewards, realPlayersOnly } }: Props) {
  const paying = rewards.filter(({ items }) => Object.keys(items).length > 0);
  return (
    <Terms title="Prizes" note={realPlayersOnly && "Bots do not count towards your place."}>
      {paying
        .sort((a, b) => a.from - b.from)
        .map((prize) => (
          <li key={prize.from}>
            {places(prize)} <ItemList items={prize.items} />
          </li>
        ))}
    </Terms>
  );
}

export function Milestones({ running: { milestones, score } }: Props) {
  return (
    <Terms title="Milestones">
      {[...milestones]
        .sort((a, b) => a.score - b.score)
        .map(({ score: goal, items }) => (
          <li key={goal}>
            <span>
              {points(goal)} {Number(score) >= goal && <span class="tag rated">reached</span>}
            </span>
            <ItemList items={items} />
            {Number(score) < goal && (
              <progress aria-label={points(goal)} value={score} max={goal} />
            )}
          </li>
        ))}
    </Terms>
  );
}

export function Scoring({ running: { points: rules } }: Props) {
  if (!rules || (rules.modes.length > 0 && !rules.modes.includes(MODE))) return null;
  const { liveWin, privateWin, arenaWin, perfectBonus, livePerHour, arenaPerHour } = rules;
  const wins = {
    "Win a duel": liveWin,
    "Win a private duel": privateWin,
    "Win in the arena": arenaWin,
  };
  const ways = Object.entries(wins).filter(([, earned]) => earned > 0);
  if (ways.length > 0 && perfectBonus > 0) ways.push(["Bonus for a perfect win", perfectBonus]);
  const caps = [
    liveWin + privateWin > 0 && livePerHour !== null && `${points(livePerHour)} from duels`,
    arenaWin > 0 && arenaPerHour !== null && `${points(arenaPerHour)} from the arena`,
  ].filter(Boolean);
  return (
    <Terms
      title="Earning points"
      note={caps.length > 0 && `Each hour, up to ${caps.join(" and ")}.`}
    >
      {ways.map(([way, earned]) => (
        <li key={way}>
          {way} <b>+{figure(earned)}</b>
        </li>
      ))}
    </Terms>
  );
}

interface TermsProps {
  title: string;
  note?: string | false;
  children: ComponentChildren[];
}

function Terms({ title, note, children }: TermsProps) {
  if (children.length === 0) return null;
  return (
    <section aria-label={title}>
      <h3>{title}</h3>
      <ul>{children}</ul>
      {note && <small class="muted">{note}</small>}
    </section>
  );
}
