import { resetPassword } from "@tiltyard/sdk";
import { useState } from "preact/hooks";
import { Field, Form, Submit } from "../common/Form.tsx";
import { notify } from "../state/notice.ts";
import { go, PATHS } from "../state/route.ts";
import { signIn } from "../state/session.ts";
import { useAction } from "../state/use-action.ts";
import { Gate } from "./Gate.tsx";

export function ResetScreen({ code }: { code: string }) {
  const [email, setEmail] = useState("");
  const [password, setPassword] = useState("");
  const action = useAction(async () => {
    signIn(
      await resetPassword(location.origin, { code, password, email: email.trim() || undefined }),
    );
    go(PATHS.lobby, "replace");
    notify("Your password is set.");
  });
  return (
    <Gate motto="Choose a new password">
      <Form label="Reset your password" action={action}>
        <Field label="New password" kind="newPassword" value={password} onInput={setPassword} />
        <Field
          label="Email, if your account has none yet"
          kind="email"
          optional
          value={email}
          onInput={setEmail}
        />
        <Submit action={action}>Set password</Submit>
      </Form>
      <a class="link" href={PATHS.lobby}>
        Not now
      </a>
    </Gate>
  );
}
