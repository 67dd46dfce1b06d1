import {
  AuthError,
  HttpError,
  type HttpMethod,
  type HttpResponse,
  httpRequest,
  optionalEnv,
  type QueryValue,
  requireEnv,
  SkillError,
} from "hone/runtime";

/** A request that changes something. It is plain data, so that `--dry-run` can print it. */
export interface Change {
  method: HttpMethod;
  path: string;
  body?: unknown;
}

export async function read<T>(path: string): Promise<T> {
  return (await send<T>("GET", apiUrl(path))).data;
}

export async function apply<T>({ method, path, body }: Change): Promise<T> {
  return (await send<T>(method, apiUrl(path), { body })).data;
}

/** Reads pages until it has `limit` items that pass `keep`, and says whether there are more. */
export async function readPages<T>(
  path: string,
  { query, limit, keep }: { query?: Record<string, QueryValue>; limit: number; keep?: (item: T) => boolean },
): Promise<{ items: T[]; more: boolean }> {
  let page = await send<T[]>("GET", apiUrl(path), { query: { ...query, per_page: 100 } });
  const items: T[] = [];
  for (;;) {
    items.push(...(keep ? page.data.filter(keep) : page.data));
    const next = items.length > limit ? undefined : nextPageUrl(page.headers);
    if (!next) return { items: items.slice(0, limit), more: items.length > limit };
    page = await send<T[]>("GET", next);
  }
}

function apiUrl(path: string): string {
  return `${(optionalEnv("GITHUB_API_URL") ?? "https://api.github.com").replace(/\/+$/, "")}${path}`;
}

function nextPageUrl(headers: Headers): string | undefined {
  const next = /<([^>]+)>;\s*rel="next"/.exec(headers.get("link") ?? "")?.[1];
  if (next && new URL(next).origin !== new URL(apiUrl("")).origin) {
    throw new HttpError(0, next, "The next page is on another host, which must not get the token");
  }
  return next;
}

async function send<T>(
  method: HttpMethod,
  url: string,
  content: { query?: Record<string, QueryValue>; body?: unknown } = {},
): Promise<{ data: T; headers: Headers }> {
  const token = requireEnv("GITHUB_TOKEN", { hint: "Set it to a token that can read and write issues" });
  const headers = {
    accept: "application/vnd.github+json",
    authorization: `Bearer ${token}`,
    "user-agent": "github-issues-skill",
    "x-github-api-version": "2022-11-28",
  };
  const response = await httpRequest<T>(method, url, { ...content, headers, timeoutMs: 30_000 });
  if (!response.ok) throw failure(url, response);
  if (response.data === null) throw new HttpError(response.status, url, "The answer is not JSON");
  return { data: response.data, headers: response.headers };
}

function failure(url: string, { status, statusText, headers, data }: HttpResponse): SkillError {
  const { message = statusText, errors } = (data ?? {}) as { message?: string; errors?: unknown };
  if (status === 401) return new AuthError(`GitHub refused the token: ${message}`);
  // A 403 is either a rate limit or a missing permission.
  if (status === 429 || (status === 403 && /rate limit/i.test(message))) {
    return new SkillError("RATE_LIMITED", message, { retryAfterSeconds: secondsToWait(headers) });
  }
  return new HttpError(status, url, message, errors);
}

function secondsToWait(headers: Headers): number {
  if (headers.has("retry-after")) return Number(headers.get("retry-after"));
  if (headers.get("x-ratelimit-remaining") !== "0") return 60;
  return Math.max(0, Math.ceil(Number(headers.get("x-ratelimit-reset")) - Date.now() / 1000));
}
