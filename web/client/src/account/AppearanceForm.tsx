import type { Me } from "@tiltyard/sdk";
import { useState } from "preact/hooks";
import { Avatar } from "../art/Avatar.tsx";
import { AVATARS } from "../art/avatars.ts";
import { Field, Form, Submit } from "../common/Form.tsx";
import { notify } from "../state/notice.ts";
import { useAction } from "../state/use-action.ts";
import type { Visit } from "../state/visit.ts";

const NO_AVATAR = "";

export function AppearanceForm({ visit, me }: { visit: Visit; me: Me }) {
  const [nickname, setNickname] = useState(me.nickname);
  const [avatar, setAvatar] = useState(me.avatar ?? NO_AVATAR);
  const action = useAction(async () => {
    const saved = await visit.client.api.setAppearance({ nickname, avatar });
    visit.remember({ player: { id: saved.id, nickname: saved.nickname, avatar: saved.avatar } });
    notify("Your name and arms are saved.");
  });
  return (
    <Form label="Name and arms" class="panel appearance" action={action}>
      <h2>Name and arms</h2>
      <Field label="Nickname" kind="nickname" value={nickname} onInput={setNickname} />
      <fieldset class="avatars" aria-label="Avatar">
        {[NO_AVATAR, ...AVATARS.keys()].map((name) => (
          <label key={name} class="choice">
            <input
              type="radio"
              name="avatar"
              checked={name === avatar}
              onChange={() => setAvatar(name)}
            />
            <Avatar of={{ avatar: name }} />
            {name || "none"}
          </label>
        ))}
      </fieldset>
      <Submit action={action}>Save</Submit>
    </Form>
  );
}
