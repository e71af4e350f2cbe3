import { useLoaded } from "../../../client/src/state/use-loaded.ts";
import { Await } from "../common/Await.tsx";
import { lastScreen } from "../state/place.ts";

/** The viewer brings the game's engine and art, which no other screen needs. */
async function load(match: string) {
  const { screen, Viewer } = await import("./Viewer.tsx");
  return { Viewer, screening: await screen(match) };
}

export function ReplayScreen({ match }: { match: string }) {
  const loaded = useLoaded(() => load(match));
  return (
    <>
      <Await for={loaded}>{({ Viewer, screening }) => <Viewer screening={screening} />}</Await>
      {!loaded.value && (
        <p class="empty">
          <a class="button" href={lastScreen.value}>
            Go back
          </a>
        </p>
      )}
    </>
  );
}
