import { notice } from "../../client/src/state/notice.ts";
import { ReplayScreen } from "./matches/ReplayScreen.tsx";
import { Destination } from "./shell/Destination.tsx";
import { Sidebar } from "./shell/Sidebar.tsx";
import { SignIn } from "./shell/SignIn.tsx";
import { adminKey, reachable } from "./state/http.ts";
import { place } from "./state/place.ts";
import { caller } from "./state/session.ts";

export function App() {
  const { section, id } = place.value;
  if (caller.value && section === "replay" && id) return <ReplayScreen key={id} match={id} />;
  return (
    <>
      {caller.value && (
        <div class="shell">
          <Sidebar caller={caller.value} />
          <Destination key={`${section}/${id}`} />
        </div>
      )}
      {!adminKey.value && <SignIn />}
      <div class="toasts" role="status">
        {!reachable.value && <p class="toast warning">The server cannot be reached.</p>}
        {notice.value && <p class="toast">{notice.value}</p>}
      </div>
    </>
  );
}
