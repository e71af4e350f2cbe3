import { afterAll, expect, test } from "vitest";
import { newVisitor } from "./support/arena-page.js";
import { LAPTOP } from "./support/browser.js";
import { deliverPush, standInForPushManager, startPushReceiver } from "./support/push.js";
import { useRig } from "./support/rig.js";
import { button, link } from "./support/table.js";
import { startTournament } from "./support/tournaments.js";

const receiver = await startPushReceiver();
afterAll(receiver.close);
const rig = useRig({ TILTYARD_PUSH__PRIVATE_ORIGINS: receiver.url });

/** A service worker needs a secure context, which the loopback address is. */
async function newSubscriber(path) {
  const visitor = await newVisitor({ ...rig, host: "127.0.0.1" }, LAPTOP);
  await standInForPushManager(visitor.page, receiver.url + path);
  await link(visitor.page, "Account").click();
  await turn(visitor.page, "on");
  return visitor;
}

async function turn(page, state) {
  await button(page, `Turn ${state}`).click();
  await page.getByText(`Notifications are ${state}.`).waitFor();
}

test("notifications are turned on and off, and end when the player leaves the browser", async () => {
  const { page, api } = await newSubscriber("/ada");
  const subscriptions = async () => [
    await page.evaluate(() => localStorage.getItem("subscribed with")),
    (await api.pushStatus()).endpoints,
  ];
  const { publicKey } = await api.pushStatus();
  expect(await subscriptions()).toEqual([publicKey, [`${receiver.url}/ada`]]);
  await startTournament(rig.server);
  await expect.poll(() => receiver.paths).toContain("/ada");

  await page.reload();
  await turn(page, "off");
  expect(await subscriptions()).toEqual([null, []]);
  await turn(page, "on");
  await button(page, "Switch player").click();
  await expect.poll(subscriptions).toEqual([null, []]);
});

test("the service worker shows a push, and a click on it leads the open page there", async () => {
  const { page } = await newSubscriber("/brom");
  const [worker] = page.context().serviceWorkers();
  const notifications = () =>
    worker.evaluate(async () =>
      (await registration.getNotifications()).map(({ title, body }) => [title, body]),
    );
  const leadsTo = { "tournament.started": "#/tournament/7", "tournament.ended": "#/rewards" };
  for (const [type, path] of Object.entries(leadsTo)) {
    await deliverPush(page, { type, tournament: 7, title: "Winter Cup", body: type });
    await expect.poll(notifications).toEqual([["Winter Cup", type]]);
    await worker.evaluate(async () => {
      const [notification] = await registration.getNotifications();
      const click = new NotificationEvent("notificationclick", { notification });
      // Only a real click may keep the worker waiting, or focus a window.
      dispatchEvent(Object.assign(click, { waitUntil: (work) => work.catch(() => {}) }));
    });
    await expect.poll(() => new URL(page.url()).hash).toBe(path);
  }
});

test("a page without TLS offers no notifications", async () => {
  const { page } = await newVisitor(rig, LAPTOP);
  await link(page, "Account").click();
  await button(page, "Switch player").waitFor();
  expect(await page.getByText("Notifications").count()).toBe(0);
});
