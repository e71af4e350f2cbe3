import { notify } from "../../../client/src/state/notice.ts";
import type { BotRules } from "../admin.ts";
import { Await } from "../common/Await.tsx";
import { Card, Screen } from "../common/layout.tsx";
import { Form } from "../form/Form.tsx";
import { same, useSlot } from "../form/slot.ts";
import { TableFields } from "../plan/GroupsCard.tsx";
import { FIRST_GROUP, USUAL_BOTS } from "../plan/plan.ts";
import { bots } from "../state/api.ts";
import { may } from "../state/session.ts";
import { useAnswer } from "../state/use-answer.ts";
import { useUnsaved } from "../state/use-unsaved.ts";
import { RuleList } from "./RuleList.tsx";
import { TablePreview } from "./TablePreview.tsx";

const PREVIEW_MINUTES = 6 * 60;

export function BotsScreen() {
  return (
    <Screen
      title="Bot rules"
      about="How hard bots chase, in every tournament with no rules of its own."
    >
      <Await for={useAnswer(bots.rules)}>{(stored) => <Workbench stored={stored} />}</Await>
    </Screen>
  );
}

function Workbench({ stored }: { stored: BotRules }) {
  const saved = useSlot(stored);
  const draft = useSlot(stored);
  useUnsaved(!same(saved.value, draft.value));
  const group = useSlot(FIRST_GROUP);
  const { rules } = draft.value;
  async function save() {
    await bots.replaceRules(draft.value);
    saved.set(draft.value);
    notify("The bot rules are saved.");
  }
  return (
    <div class="halves">
      <Card
        title="Rules"
        about="Each round, a chasing bot closes between the least and the most % of its gap to the player, up to the most points. Of the rules that match the player, the highest priority wins, and of equals the first. With none, the bots rest."
      >
        <Form action="Save rules" readOnly={!may("operate")} onSubmit={save}>
          <RuleList slot={draft.at("rules")} />
        </Form>
      </Card>
      <Card title="Preview" about="A table under the rules as they stand here, saved or not.">
        <TablePreview
          groups={[group.value]}
          bots={{ ...USUAL_BOTS, rules }}
          minutes={PREVIEW_MINUTES}
        >
          <TableFields slot={group} />
        </TablePreview>
      </Card>
    </div>
  );
}
