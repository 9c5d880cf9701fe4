import { once } from "./once.js";
import { gettext } from "./words.js";

// The keys of POSTs that got no answer. Each may have acted, so trying it again uses the same key.
const unanswered = new Map();

/** Calls /api/v1/`path`: a GET, or a POST of `body`. Gives { ok, status, data }. */
export function api(path, body) {
  if (!body) return call(path);
  const deed = JSON.stringify([path, body]);
  return once(deed, async () => {
    const key = unanswered.get(deed) ?? crypto.getRandomValues(new Uint32Array(4)).join("-");
    const reply = await send("POST", path, body, { "Idempotency-Key": key });
    if (reply.status) unanswered.delete(deed);
    else unanswered.set(deed, key);
    return reply;
  });
}

/** As `api`, for a request that is harmless twice, such as a PUT. `body` may be a FormData. */
export function send(method, path, body, more) {
  const headers = { "X-CSRFToken": document.body.dataset.csrf, ...more };
  if (body instanceof FormData) return call(path, { method, headers, body });
  headers["Content-Type"] = "application/json";
  return call(path, { method, headers, body: JSON.stringify(body) });
}

async function call(path, options) {
  try {
    const response = await fetch(`/api/v1/${path}`, options);
    const data = response.status === 204 ? null : await response.json();
    return { ok: response.ok, status: response.status, data };
  } catch {
    const detail = gettext("The server cannot be reached. Check your connection.");
    return { ok: false, status: 0, data: { code: "unreachable", detail } };
  }
}
