import { effect, signal } from "@preact/signals";
import { TiltyardError } from "@tiltyard/sdk";
import { attempt } from "../../../client/src/state/storage.ts";
import { answeredWith, type Call, request, unreachable } from "../../../sdk/src/http.ts";

const STORED_KEY = "tiltyard.admin";

export type Query = Record<string, string | number | boolean | undefined>;

/** It outlasts a reload, but not the tab. */
export const adminKey = signal(attempt(() => sessionStorage.getItem(STORED_KEY)));

effect(() => {
  const key = adminKey.value;
  attempt(() =>
    key ? sessionStorage.setItem(STORED_KEY, key) : sessionStorage.removeItem(STORED_KEY),
  );
});

/** Whether the last call got an answer. */
export const reachable = signal(true);

/** Whether the server has stopped taking the key that was signed in with. */
export const revoked = signal(false);

/** Counts the changes made from this tab, for every screen to load its data again. */
export const revision = signal(0);

/** A tag for templates, whose values cannot reach another route. */
export function path(parts: TemplateStringsArray, ...values: (string | number)[]): string {
  return String.raw(parts, ...values.map(encodeURIComponent));
}

export function withQuery(start: string, query: Query): string {
  const given = Object.entries(query).filter(([, value]) => value !== undefined && value !== "");
  const search = new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
  return given.length > 0 ? `${start}?${search}` : start;
}

export function urlOf(route: string, query: Query = {}): string {
  return withQuery(`/admin/v1/${route}`, query);
}

export function get<Answer>(route: string, query?: Query): Promise<Answer> {
  return send((token) => request(urlOf(route, query), { token }));
}

/** A POST that changes nothing. */
export function ask<Answer>(route: string, body: unknown): Promise<Answer> {
  return send((token) => request(urlOf(route), { method: "POST", token, body }));
}

export function change<Answer = void>(
  method: Call["method"],
  route: string,
  body?: unknown,
): Promise<Answer> {
  const answer = send<Answer>((token) => request(urlOf(route), { method, token, body }));
  // After a failure too: the change may have been made, or the screen may have been out of date.
  return answer.finally(() => revision.value++);
}

/** A plain link would need the key in its URL. */
export function getFile(route: string, query?: Query): Promise<Blob> {
  return send(async (token) => {
    const headers = { authorization: `Bearer ${token}` };
    const response = await fetch(urlOf(route, query), { headers }).catch(unreachable);
    if (response.ok) return response.blob().catch(unreachable);
    const body = await response.json().catch(() => null);
    throw body?.error ? TiltyardError.from(body.error) : answeredWith(response.status);
  });
}

async function send<Answer>(call: (key: string) => Promise<Answer>): Promise<Answer> {
  const key = adminKey.peek() ?? "";
  try {
    const answer = await call(key);
    reachable.value = true;
    return answer;
  } catch (error) {
    const code = error instanceof TiltyardError && error.code;
    reachable.value = code !== "network";
    if (code === "invalid_token" && key === adminKey.peek()) {
      revoked.value = true;
      adminKey.value = null;
    }
    throw error;
  }
}
