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
    const reply = await call(path, {
      method: "POST",
      headers: {
        "Content-Type": "application/json",
        "Idempotency-Key": key,
        "X-CSRFToken": document.body.dataset.csrf,
      },
      body: JSON.stringify(body),
    });
    if (reply.status) unanswered.delete(deed);
    else unanswered.set(deed, key);
    return reply;
  });
}

async function call(path, options) {
  try {
    const response = await fetch(`/api/v1/${path}`, options);
    return { ok: response.ok, status: response.status, data: await response.json() };
  } catch {
    const detail = gettext("The server cannot be reached. Check your connection.");
    return { ok: false, status: 0, data: { code: "unreachable", detail } };
  }
}
