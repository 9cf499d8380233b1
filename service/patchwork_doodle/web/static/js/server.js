// Asking the service, which may be busy for a moment, or out of reach.

import { language, say } from "./words.js";

const ATTEMPTS = 5;
const PATIENCE_MS = 180_000; // as long as the proxies: a class may wait a minute for its turn

/** `status` is 0 when no answer came. The message is fit to show. */
export class ServiceError extends Error {
  constructor(status, detail) {
    super(detail ?? say({ 0: "unreachable", 503: "busy" }[status] ?? "failed"));
    this.status = status;
  }
}

export function address(path, query = {}) {
  const url = new URL(document.documentElement.dataset.root + path, location.href);
  url.search = new URLSearchParams(query);
  return url.href;
}

/** Post a form as it is, and anything else as JSON. Any status is an answer. */
export async function send(url, body) {
  const isForm = body instanceof FormData;
  for (let attempt = 1; ; attempt += 1) {
    const response = await fetch(url, {
      method: "POST",
      headers: {
        "Accept-Language": language(),
        ...(isForm ? {} : { "Content-Type": "application/json" }),
      },
      body: isForm ? body : JSON.stringify(body),
      signal: AbortSignal.timeout?.(PATIENCE_MS),
    }).catch(unreachable);
    if (response.status !== 503 || attempt === ATTEMPTS) return response;
    // A whole class is turned away at once, and must not come back at once.
    const seconds = (Number(response.headers.get("Retry-After")) || 1) + Math.random();
    await new Promise((resolve) => setTimeout(resolve, seconds * 1000));
  }
}

/** The response of one of the pages' own routes. Throws `ServiceError` unless it is a success. */
export async function request(route, body, query) {
  const response = await send(address(`pages/${route}`, query), body);
  if (response.ok) return response;
  const problem = response.status < 500 ? await response.json().catch(() => null) : null;
  throw new ServiceError(response.status, problem?.detail);
}

export async function ask(route, body) {
  return (await request(route, body)).json().catch(unreachable);
}

/** @returns {never} */
function unreachable() {
  throw new ServiceError(0);
}
