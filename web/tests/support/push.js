import { createECDH, randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";

/** Stands in for a push service, and records the path of each message. */
export async function startPushReceiver() {
  const paths = [];
  const listener = createServer((request, response) => {
    paths.push(request.url);
    response.writeHead(201).end();
  }).listen(0, "127.0.0.1");
  await once(listener, "listening");
  return {
    url: `http://127.0.0.1:${listener.address().port}`,
    paths,
    close: () => listener.close(),
  };
}

/** Chromium subscribes only with its maker's service, so the page gets this endpoint instead. */
export async function standInForPushManager(page, endpoint) {
  const keys = {
    p256dh: createECDH("prime256v1").generateKeys("base64url"),
    auth: randomBytes(16).toString("base64url"),
  };
  await page.context().grantPermissions(["notifications"]);
  await page.addInitScript(
    (json) => {
      const subscription = {
        endpoint: json.endpoint,
        toJSON: () => ({ ...json, expirationTime: null }),
        unsubscribe: async () => localStorage.removeItem("subscribed with"),
      };
      PushManager.prototype.getSubscription = async () =>
        localStorage.getItem("subscribed with") && subscription;
      PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
        localStorage.setItem("subscribed with", applicationServerKey);
        return subscription;
      };
    },
    { endpoint, keys },
  );
  await page.reload();
}

/** Hands a message to the page's service worker, as the browser does once it has decrypted one. */
export async function deliverPush(page, message) {
  const devtools = await page.context().newCDPSession(page);
  const registered = new Promise((resolve) =>
    devtools.on(
      "ServiceWorker.workerRegistrationUpdated",
      ({ registrations: [first] }) => first && resolve(first),
    ),
  );
  await devtools.send("ServiceWorker.enable");
  await devtools.send("ServiceWorker.deliverPushMessage", {
    origin: new URL(page.url()).origin,
    registrationId: (await registered).registrationId,
    data: JSON.stringify(message),
  });
  await devtools.detach();
}
