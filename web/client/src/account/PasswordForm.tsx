import type { Me } from "@tiltyard/sdk";
import { useState } from "preact/hooks";
import { Field, Form, Submit } from "../common/Form.tsx";
import { notify } from "../state/notice.ts";
import { useAction } from "../state/use-action.ts";
import type { Visit } from "../state/visit.ts";

export function PasswordForm({ visit, me }: { visit: Visit; me: Me }) {
  const [email, setEmail] = useState(me.email ?? "");
  const [password, setPassword] = useState("");
  const [current, setCurrent] = useState("");
  const changing = me.email !== null;
  const action = useAction(async () => {
    await visit.client.api.setPassword({ email, password, currentPassword: current || undefined });
    setPassword("");
    setCurrent("");
    notify(changing ? "Your password is changed." : "You can now sign in from any device.");
  });
  const title = changing ? "Email and password" : "Keep your account";
  return (
    <Form label={title} class="panel" action={action}>
      <h2>{title}</h2>
      <p class="muted">
        {changing
          ? "A change signs out your other devices."
          : "Add an email and a password to sign in from any device. You keep all that you have."}
      </p>
      <Field label="Email" kind="email" value={email} onInput={setEmail} />
      <div class="abreast">
        {changing && (
          <Field label="Current password" kind="password" value={current} onInput={setCurrent} />
        )}
        <Field
          label={changing ? "New password" : "Password"}
          kind="newPassword"
          value={password}
          onInput={setPassword}
        />
      </div>
      <Submit action={action}>{changing ? "Change password" : "Add password"}</Submit>
    </Form>
  );
}
