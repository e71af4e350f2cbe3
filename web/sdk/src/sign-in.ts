import type { Appearance, Login, PasswordReset, Session } from "./generated/protocol.ts";
import { endpoint, request } from "./http.ts";

/** Makes a new player. Keep the token: until they have a password, it is the only way back. */
export function signInAsGuest(url: string, appearance: Appearance = {}): Promise<Session> {
  return signIn(url, "guest", appearance);
}

export function signInWithPassword(url: string, login: Login): Promise<Session> {
  return signIn(url, "login", login);
}

/** `token` is a JWT of the studio's own login. A subject that is new makes a player. */
export function signInWithStudio(url: string, token: string): Promise<Session> {
  return signIn(url, "studio", { token });
}

/** Uses the code of a reset link, which ends the player's other tokens and sockets. */
export function resetPassword(url: string, reset: PasswordReset): Promise<Session> {
  return signIn(url, "reset", reset);
}

function signIn(url: string, how: string, body: unknown): Promise<Session> {
  return request(endpoint(url, `v1/auth/${how}`), { method: "POST", body });
}
