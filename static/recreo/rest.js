import { gettext } from "./words.js";

/** Calls /api/v1/`path`: a GET, or a POST of `body`. Gives { ok, status, data }. */
export async function api(path, body) {
  const options = body && {
    method: "POST",
    headers: { "Content-Type": "application/json", "X-CSRFToken": document.body.dataset.csrf },
    body: JSON.stringify(body),
  };
  try {
    const response = await fetch(`/api/v1/${path}`, options);
    return { ok: response.ok, status: response.status, data: await response.json() };
  } catch {
    const detail = gettext("The server cannot be reached. Check your connection.");
    return { ok: false, status: 0, data: { code: "unreachable", detail } };
  }
}
