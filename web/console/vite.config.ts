import { join } from "node:path";
import { defineConfig } from "vite";
import { icons } from "../client/build/icons.ts";
import client from "../client/vite.config.ts";
import { rapidocLicences } from "./build/rapidoc-licences.ts";

const PAGES = ["admin.html", "docs.html"];

/** A build of its own, after the client's, so that no chunk of it can end up in a player's page. */
export default defineConfig({
  plugins: [icons(), rapidocLicences()],
  resolve: client.resolve,
  build: {
    ...client.build,
    emptyOutDir: false,
    license: { fileName: "licences/console.md" },
    rolldownOptions: { input: PAGES.map((page) => join(import.meta.dirname, page)) },
  },
  server: {
    proxy: {
      "^/(admin/v1/|replays/|openapi\\.json)": process.env.SERVER_URL ?? "http://127.0.0.1:7350",
    },
  },
});
