import { signInAsGuest, signInWithPassword } from "@tiltyard/sdk";
import { useState } from "preact/hooks";
import { Avatar } from "../art/Avatar.tsx";
import { Field, Form, NICKNAME_LENGTH, Submit } from "../common/Form.tsx";
import { Name } from "../common/Name.tsx";
import { knownGuests } from "../state/guests.ts";
import { subjectOf } from "../state/route.ts";
import { continueAs, signIn } from "../state/session.ts";
import { useAction } from "../state/use-action.ts";
import { Gate } from "./Gate.tsx";

const GUESTS_OFFERED = 4;

/** The route stays as it is, so a link leads on to its screen afterwards. */
export function SignIn() {
  const [byEmail, setByEmail] = useState(false);
  return (
    <Gate motto={motto()}>
      {byEmail ? <LoginForm /> : <GuestForm />}
      <button type="button" class="link" onClick={() => setByEmail(!byEmail)}>
        {byEmail ? "Play as a guest" : "Sign in with email"}
      </button>
    </Gate>
  );
}

function motto(): string {
  if (subjectOf("invite") !== null) return "You are challenged to a duel";
  return subjectOf("party") === null ? "A duel of cards at sundown" : "You are invited to a party";
}

function GuestForm() {
  const [nickname, setNickname] = useState("");
  const action = useAction(async () =>
    signIn(await signInAsGuest(location.origin, { nickname: nickname.trim() || undefined })),
  );
  return (
    <>
      <Form label="Play as a guest" action={action}>
        <label for="nickname">What shall the herald call you?</label>
        <div class="field">
          <input
            id="nickname"
            dir="auto"
            placeholder="Nickname"
            autocomplete="off"
            maxLength={NICKNAME_LENGTH}
            value={nickname}
            onInput={({ currentTarget }) => setNickname(currentTarget.value)}
          />
          <Submit action={action}>Enter</Submit>
        </div>
      </Form>
      {knownGuests()
        .slice(0, GUESTS_OFFERED)
        .map((guest) => (
          <button
            key={guest.player.id}
            type="button"
            class="button known"
            onClick={() => continueAs(guest)}
          >
            <Avatar of={guest.player} />
            Continue as <Name of={guest.player} />
            {guest.live.length > 0 && <span class="tag">in a duel</span>}
          </button>
        ))}
    </>
  );
}

function LoginForm() {
  const [email, setEmail] = useState("");
  const [password, setPassword] = useState("");
  const action = useAction(async () =>
    signIn(await signInWithPassword(location.origin, { email, password })),
  );
  return (
    <Form label="Sign in with email" action={action}>
      <Field label="Email" kind="email" value={email} onInput={setEmail} />
      <Field label="Password" kind="password" value={password} onInput={setPassword} />
      <Submit action={action}>Sign in</Submit>
      <small class="muted">Forgotten it? Ask whoever runs this server for a reset link.</small>
    </Form>
  );
}
