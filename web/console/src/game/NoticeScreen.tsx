import { notify } from "../../../client/src/state/notice.ts";
import { Screen } from "../common/layout.tsx";
import { Form } from "../form/Form.tsx";
import { LongTextField } from "../form/inputs.tsx";
import { useSlot } from "../form/slot.ts";
import { game } from "../state/api.ts";
import { may } from "../state/session.ts";
import { ServerStatus } from "./ServerStatus.tsx";

export function NoticeScreen() {
  const text = useSlot("", "text");
  async function send() {
    await game.announce({ text: text.value });
    text.set("");
    notify("The notice is sent.");
  }
  return (
    <Screen
      title="Notice"
      about="Everyone who is online sees it at once. Those who come later do not."
    >
      <ServerStatus />
      <div class="card">
        <Form action="Send to everyone online" readOnly={!may("operate")} onSubmit={send}>
          <LongTextField label="Text" required hint="It cannot be taken back." slot={text} />
        </Form>
      </div>
    </Screen>
  );
}
