// The service worker only shows pushes. It caches nothing, so a deploy is never hidden by it.

addEventListener("install", () => self.skipWaiting());

addEventListener("push", (event) => {
  const { type, tournament, title, body } = event.data.json();
  const path = type === "tournament.ended" ? "#/rewards" : `#/tournament/${tournament}`;
  // By its tag, the news of an end replaces that of the start, and a retry replaces itself.
  const options = { body, tag: `tournament-${tournament}`, data: { path } };
  event.waitUntil(self.registration.showNotification(title, options));
});

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openPage(event.notification.data.path));
});

/** A player has one socket, so a second window would take it from the first. */
async function openPage(path) {
  const windows = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  const page = windows.find(({ url }) => new URL(url).pathname === "/");
  if (!page) return self.clients.openWindow(`/${path}`);
  page.postMessage(path);
  return page.focus();
}
