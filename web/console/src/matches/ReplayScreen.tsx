import { useLoaded } from "../../../client/src/state/use-loaded.ts";
import { Await } from "../common/Await.tsx";

/** The viewer brings the game's engine and art, which no other screen needs. */
async function load(match: string) {
  const { screen, Viewer } = await import("./Viewer.tsx");
  return { Viewer, screening: await screen(match) };
}

export function ReplayScreen({ match }: { match: string }) {
  return (
    <Await for={useLoaded(() => load(match))}>
      {({ Viewer, screening }) => <Viewer screening={screening} />}
    </Await>
  );
}
