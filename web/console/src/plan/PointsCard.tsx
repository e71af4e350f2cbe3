import type { PointRules } from "../admin.ts";
import { Card } from "../common/layout.tsx";
import { ChoicesField } from "../form/ChoicesField.tsx";
import { NumberField, OptionalNumberField } from "../form/inputs.tsx";
import { Optional } from "../form/Optional.tsx";
import type { Slot } from "../form/slot.ts";
import { game } from "../state/api.ts";
import { useAnswer } from "../state/use-answer.ts";

export function PointsCard({ slot }: { slot: Slot<PointRules> }) {
  const modes = useAnswer(game.modes).value?.modes ?? [];
  return (
    <Card title="Points" about="What a win is worth. The hourly caps keep scripts from farming.">
      <div class="fields">
        <NumberField label="Live win" slot={slot.at("liveWin")} />
        <NumberField label="Private win" slot={slot.at("privateWin")} />
        <NumberField label="Arena win" slot={slot.at("arenaWin")} />
        <NumberField label="Perfect win bonus" slot={slot.at("perfectBonus")} />
      </div>
      <div class="fields">
        <OptionalNumberField
          label="Live cap per hour"
          empty="No cap"
          slot={slot.at("livePerHour")}
        />
        <OptionalNumberField
          label="Arena cap per hour"
          empty="No cap"
          slot={slot.at("arenaPerHour")}
        />
        <ChoicesField
          label="Modes that count"
          hint="With none ticked, all do."
          choices={modes.map(({ mode }) => mode)}
          slot={slot.at("modes")}
        />
      </div>
      <Optional
        label="Let the game on a player's device report points"
        hint="The server cannot check these, so a cheat can earn up to the caps."
        initial={{ perMessage: 10, perHour: 100 }}
        slot={slot.at("client")}
      >
        {(caps) => (
          <div class="fields">
            <NumberField label="Cap per report" slot={caps.at("perMessage")} />
            <NumberField label="Cap per hour" slot={caps.at("perHour")} />
          </div>
        )}
      </Optional>
    </Card>
  );
}
