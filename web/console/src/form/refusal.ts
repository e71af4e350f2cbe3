import { TiltyardError } from "@tiltyard/sdk";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { refusalText } from "../text/refusal.ts";

export interface Refusal {
  /** Of the part of the form that shows it. Null if no part is to blame. */
  path: string | null;
  text: string;
}

export const Refused = createContext<Refusal | null>(null);

export function useRefusalAt(path: string): string | undefined {
  const refusal = useContext(Refused);
  return refusal?.path === path ? refusal.text : undefined;
}

/** Pins a failure on the field that it names, or else on the nearest part around that field. */
export function locate(error: unknown, form: HTMLElement): Refusal {
  const field = (error instanceof TiltyardError && error.field) || "";
  const holds = (path: string) =>
    field === path || field.startsWith(`${path}.`) || field.startsWith(`${path}[`);
  const [path = null] = [...form.querySelectorAll<HTMLElement>("[data-path]")]
    .flatMap(({ dataset }) => dataset.path || [])
    .filter(holds)
    .sort((a, b) => b.length - a.length);
  return { path, text: refusalText(error, path === field) };
}
