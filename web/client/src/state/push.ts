import type { PlayerId } from "@tiltyard/sdk";
import { go } from "./route.ts";
import { attempt } from "./storage.ts";
import type { Visit } from "./visit.ts";

/** A browser has one subscription, and may have several players. This names whose it is. */
const SUBSCRIBER = "tiltyard.push";

/** False on a page that is served without TLS, too. */
export const pushSupported = "serviceWorker" in navigator && "PushManager" in window;

/** The service worker names a screen when its notification is clicked. */
export function followNotifications(): void {
  if (pushSupported) navigator.serviceWorker.onmessage = ({ data }) => go(data);
}

export async function pushIsOn({ client }: Visit): Promise<boolean> {
  const endpoint = (await subscription())?.endpoint;
  return endpoint !== undefined && (await client.api.pushStatus()).endpoints.includes(endpoint);
}

export async function turnPushOn({ client: { api }, player }: Visit): Promise<void> {
  // First, because a browser asks only in answer to a click.
  if ((await Notification.requestPermission()) !== "granted") {
    throw new Error("this browser does not allow notifications from this site");
  }
  await navigator.serviceWorker.register("/sw.js");
  const { pushManager } = await navigator.serviceWorker.ready;
  const { publicKey: applicationServerKey } = await api.pushStatus();
  // An earlier one is another player's, or was made with another key.
  await (await subscription())?.unsubscribe();
  const made = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey });
  await api.subscribePush(made);
  attempt(() => localStorage.setItem(SUBSCRIBER, player.id));
}

/** Either side is enough to stop the pushes, so it fails only if both do. */
export async function turnPushOff({ client }: Visit): Promise<void> {
  const current = await subscription();
  if (!current) return;
  const [here, there] = await Promise.allSettled([
    current.unsubscribe(),
    client.api.unsubscribePush(current.endpoint),
  ]);
  if (here.status === "rejected" && there.status === "rejected") throw there.reason;
  attempt(() => localStorage.removeItem(SUBSCRIBER));
}

/** Whoever uses this browser next should not get the news of the player who leaves. */
export function releasePush(visit: Visit): void {
  const subscriber: PlayerId | null = attempt(() => localStorage.getItem(SUBSCRIBER));
  if (subscriber === visit.player.id) turnPushOff(visit).catch(() => {});
}

async function subscription(): Promise<PushSubscription | null> {
  const registration = await navigator.serviceWorker.getRegistration();
  return registration?.pushManager.getSubscription() ?? null;
}
