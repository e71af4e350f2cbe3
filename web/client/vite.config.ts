import { defaultClientConditions, defineConfig } from "vite";
import { fontLicences } from "./build/font-licences.ts";
import { icons } from "./build/icons.ts";
import { stamp } from "./build/stamp.ts";

export default defineConfig({
  plugins: [icons(), fontLicences(), stamp()],
  resolve: { conditions: ["tiltyard-source", ...defaultClientConditions] },
  build: {
    outDir: "../dist",
    emptyOutDir: true,
    assetsInlineLimit: 0,
    // The content's art is one chunk, and nothing waits for it.
    chunkSizeWarningLimit: 700,
    license: { fileName: "licences/libraries.md" },
  },
  server: {
    proxy: {
      "^/(v1|replays)/": { target: process.env.SERVER_URL ?? "http://127.0.0.1:7350", ws: true },
    },
  },
});
