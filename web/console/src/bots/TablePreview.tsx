import type { ComponentChildren } from "preact";
import { useLoaded } from "../../../client/src/state/use-loaded.ts";
import type { BotSettings, Group, PreviewPlayer } from "../admin.ts";
import { Await } from "../common/Await.tsx";
import { ChoicesField } from "../form/ChoicesField.tsx";
import { NumberField, SelectField } from "../form/inputs.tsx";
import { ListField } from "../form/ListField.tsx";
import { useSlot } from "../form/slot.ts";
import { FIRST_GROUP } from "../plan/plan.ts";
import { useSegmentNames } from "../segments/use-segment-names.ts";
import * as api from "../state/api.ts";
import { useSettled } from "../state/use-answer.ts";
import { MEASURES, type Measure, ScoreChart } from "./ScoreChart.tsx";

/** The server plays no more than this. */
const MOST_ROUNDS = 20_000;

const PLAYERS: PreviewPlayer[] = [
  { pointsPerHour: 60, segments: ["active"] },
  { pointsPerHour: 15, segments: ["passive"] },
];

interface Props {
  groups: Group[];
  bots: BotSettings;
  minutes: number;
  /** More fields, below its own. */
  children?: ComponentChildren;
}

export function TablePreview({ groups, bots, minutes: planned, children }: Props) {
  const segments = useSegmentNames();
  const chosen = useSlot("0");
  const group = groups[Number(chosen.value)] ?? FIRST_GROUP;
  const longest = Math.floor((MOST_ROUNDS * bots.intervalSeconds) / 60);
  const hours = useSlot(Math.max(Math.ceil(Math.min(planned, longest) / 60) || 1, 1));
  const players = useSlot(PLAYERS.slice(0, Math.max(group.realPlayers, 1)), "players");
  const measure = useSlot<Measure>("points");
  const seed = useSlot(1);

  const minutes = Math.min(hours.value * 60, longest);
  const seated = players.value.slice(0, group.realPlayers);
  const request = useSettled({ group, bots, minutes, players: seated, seed: seed.value });
  const preview = useLoaded(() => api.bots.preview(request), request);
  const hasRoom = players.value.length < group.realPlayers;
  return (
    <div class="stack">
      <div class="chart">
        <Await for={preview}>
          {(value) => <ScoreChart preview={value} measure={measure.value} />}
        </Await>
      </div>
      <div class="fields">
        <SelectField label="Show" options={Object.entries(MEASURES)} slot={measure} />
        {groups.length > 1 && (
          <SelectField
            label="Group"
            options={groups.map((_, index) => [String(index), `Group ${index + 1}`])}
            slot={chosen}
          />
        )}
        <NumberField
          label="Hours"
          min={1}
          hint={hours.value * 60 > longest && `The chart stops after ${MOST_ROUNDS} rounds.`}
          slot={hours}
        />
        <button type="button" class="button" onClick={() => seed.set(seed.value + 1)}>
          Roll again
        </button>
      </div>
      {children && <div class="fields">{children}</div>}
      <ListField
        noun="Player"
        slot={players}
        fixed={1}
        next={hasRoom ? () => ({ pointsPerHour: 30, segments: [] }) : undefined}
      >
        {(player) => (
          <>
            <NumberField label="Points per hour" slot={player.at("pointsPerHour")} />
            <ChoicesField label="Segments" choices={segments} slot={player.at("segments")} />
          </>
        )}
      </ListField>
    </div>
  );
}
