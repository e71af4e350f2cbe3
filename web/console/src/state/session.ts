import { batch, computed, signal } from "@preact/signals";
import { untilAnswered } from "@tiltyard/sdk";
import { request } from "../../../sdk/src/http.ts";
import type { Caller, Role } from "../admin.ts";
import { adminKey, get, reachable, revoked, urlOf } from "./http.ts";

/** The server decides. This only keeps controls from those whom it would refuse. */
const ROLES_THAT_MAY = {
  operate: ["live_ops", "owner"],
  editPlayers: ["game_server", "live_ops", "owner"],
  own: ["owner"],
} satisfies Record<string, Role[]>;

export type Right = keyof typeof ROLES_THAT_MAY;

const holder = signal<Caller | null>(null);

export const caller = computed(() => (adminKey.value ? holder.value : null));

export function may(right: Right): boolean {
  return ROLES_THAT_MAY[right].some((role) => role === caller.value?.role);
}

export async function signIn(key: string): Promise<void> {
  // `fetch` would fail as if the server were down.
  if (/[^ -~]/.test(key)) throw new Error("that is not a key: check what was pasted");
  const found = await request<Caller>(urlOf("me"), { token: key });
  batch(() => {
    holder.value = found;
    adminKey.value = key;
    revoked.value = false;
    reachable.value = true;
  });
}

export function signOut(): void {
  adminKey.value = null;
}

/** Picks up where this tab was, as the page loads. */
export async function resume(): Promise<void> {
  if (!adminKey.value) return;
  try {
    holder.value = await untilAnswered(() => get<Caller>("me"));
  } catch {
    signOut();
  }
}
