import { Loading } from "../common/Loading.tsx";
import { Page } from "../common/Page.tsx";
import { useLoaded } from "../state/use-loaded.ts";
import type { Visit } from "../state/visit.ts";
import { AppearanceForm } from "./AppearanceForm.tsx";
import { Leaving } from "./Leaving.tsx";
import { PasswordForm } from "./PasswordForm.tsx";
import { PushSwitch } from "./PushSwitch.tsx";

export function AccountScreen({ visit }: { visit: Visit }) {
  // A new password comes with a new session, and may come with a new email.
  const { value: me, error } = useLoaded(() => visit.client.api.me(), visit.guest.value);
  if (!me) return <Loading title="Fetching the rolls" error={error} />;
  return (
    <Page visit={visit} class="account">
      <AppearanceForm visit={visit} me={me} />
      <PasswordForm visit={visit} me={me} />
      <Leaving visit={visit} me={me} />
      <PushSwitch visit={visit} class="panel" />
    </Page>
  );
}
