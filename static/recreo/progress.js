// Shows how the heavy work that this person waits for is getting on.
import { format, gettext } from "./words.js";

// The server says so twice a second for as long as it lasts.
const SILENCE_MS = 3000;
let timer = null;

/** `ahead` is how many come first: 0 once it has begun, and null when it is done. */
export function showProgress({ ahead }) {
  const panel = document.getElementById("progress");
  clearTimeout(timer);
  panel.hidden = ahead === null;
  if (panel.hidden) return;
  const queued = gettext("Waiting for your turn: %(count)s before you…");
  const text = ahead ? format(queued, { count: ahead }) : gettext("Getting it ready…");
  const label = panel.querySelector("span");
  if (label.textContent !== text) label.textContent = text;
  timer = setTimeout(() => showProgress({ ahead: null }), SILENCE_MS);
}
