import { linkTo } from "../state/place.ts";
import { may } from "../state/session.ts";

export function NewLinks() {
  if (!may("operate")) return null;
  return (
    <>
      <a class="button" href={linkTo("series", "new")}>
        New series
      </a>
      <a class="button primary" href={linkTo("tournaments", "new")}>
        New tournament
      </a>
    </>
  );
}
