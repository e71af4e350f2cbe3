import { TiltyardError } from "./error.ts";
import type { ErrorBody } from "./generated/protocol.ts";
import { HTTP_TIMEOUT_MS } from "./limits.ts";

export interface Call {
  method?: "POST" | "PUT" | "PATCH" | "DELETE";
  token?: string;
  body?: unknown;
}

/** Keeps any path in `url`, for a server behind a proxy. */
export function endpoint(url: string, path: string): string {
  return `${url.replace(/\/+$/, "")}/${path}`;
}

/** JSON in and out. Every failure is a `TiltyardError`. */
export async function request<Answer>(
  url: string,
  { method, token, body }: Call = {},
): Promise<Answer> {
  const response = await fetch(url, {
    method,
    headers: {
      ...(token !== undefined && { authorization: `Bearer ${token}` }),
      ...(body !== undefined && { "content-type": "application/json" }),
    },
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(HTTP_TIMEOUT_MS),
  }).catch(unreachable);
  if (response.status === 204) return undefined as Answer;
  const answer: unknown = await response.json().catch(unreachable);
  if (response.ok) return answer as Answer;
  const failure = (answer as Partial<ErrorBody> | null)?.error;
  throw failure?.code ? TiltyardError.from(failure) : answeredWith(response.status);
}

export function unreachable(cause: unknown): never {
  throw Object.assign(new TiltyardError("network", "the server cannot be reached"), { cause });
}

/** An answer that came from something in between, such as a proxy whose server is down. */
export function answeredWith(status: number): TiltyardError {
  return new TiltyardError("network", `the answer was HTTP ${status}`);
}
