import { Form } from "../form/Form.tsx";
import { TextField } from "../form/inputs.tsx";
import { useSlot } from "../form/slot.ts";
import { revoked } from "../state/http.ts";
import { signIn } from "../state/session.ts";

export function SignIn() {
  const key = useSlot("");
  return (
    <main class="sign-in">
      <div class="card">
        <h1>Tiltyard console</h1>
        {revoked.value && <p role="alert">The server no longer takes your key.</p>}
        <Form action="Sign in" onSubmit={() => signIn(key.value.trim())}>
          <TextField
            label="Admin key"
            type="password"
            required
            hint="An owner makes keys. The first is the server's admin token."
            slot={key}
          />
        </Form>
      </div>
    </main>
  );
}
