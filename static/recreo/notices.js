// Passing messages: toasts for everyone, and announcements for screen readers.
import { useEffect } from "./ui.js";

const TOAST_MS = 5000;
const ANNOUNCEMENT_MS = 15000;

function show(regionId, text, className, lifetime) {
  const line = Object.assign(document.createElement("p"), { className, textContent: text });
  document.getElementById(regionId).append(line);
  setTimeout(() => line.remove(), lifetime);
}

/** `kind` is "error" or "success". */
export function toast(text, kind = "error") {
  document.getElementById("toasts").replaceChildren();
  show("toasts", text, `toast ${kind}`, TOAST_MS);
}

export function announce(text) {
  show("announcements", text, "", ANNOUNCEMENT_MS);
}

/** Announces `text` when it changes, or when the same text has a new `occasion`. */
export function useAnnouncement(text, occasion) {
  useEffect(() => {
    if (text) announce(text);
  }, [text, occasion]);
}
