import { once } from "node:events";
import { connect, createServer } from "node:net";
import { onTestFinished } from "vitest";

/** A TCP proxy in front of the server, which can lose what a bad network would. */
export async function startProxy(server) {
  const links = new Set();
  let lost = "";
  const listener = createServer((near) => {
    const far = connect(server.port, "127.0.0.1");
    const link = { near, far, deaf: false };
    links.add(link);
    near.pipe(far);
    far.on("data", (chunk) => {
      if (link.deaf) lost += chunk;
      else near.write(chunk);
    });
    for (const socket of [near, far]) {
      socket.on("error", () => cut(link)).on("close", () => cut(link));
    }
  }).listen(0, "127.0.0.1");

  function cut(link) {
    link.near.destroy();
    link.far.destroy();
    links.delete(link);
  }

  await once(listener, "listening");
  onTestFinished(() => {
    listener.close();
    links.forEach(cut);
  });
  return {
    url: `http://127.0.0.1:${listener.address().port}`,
    /** Connections that are open now lose all that the server sends, until `passReplies`. */
    loseReplies() {
      for (const link of links) link.deaf = true;
    },
    passReplies() {
      for (const link of links) link.deaf = false;
    },
    /** Connections that are open now deliver nothing more to the server. */
    loseRequests() {
      for (const { near, far } of links) near.unpipe(far);
    },
    lost: () => lost,
    cut: () => links.forEach(cut),
  };
}
