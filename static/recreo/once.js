// Twice is once. The server answers fast enough that the second half of a double tap would land
// on the next turn's button, or the next page's.
const DOUBLE_TAP_MS = 500;
const LAST_TAP = "last-tap";

// The click or key being handled right now, if any.
let press = null;
const sending = new Map();
const justSent = new Map();

/**
 * Calls `send` and gives its promise, unless the same `deed` is still on its way or was pressed
 * for a moment ago: then it gives that one's promise.
 */
export function once(deed, send) {
  const earlier = sending.get(deed) ?? (press && justSent.get(deed));
  if (earlier) return earlier;
  const sent = send().finally(() => sending.delete(deed));
  sending.set(deed, sent);
  if (press) {
    justSent.clear();
    justSent.set(deed, sent);
    setTimeout(() => justSent.get(deed) === sent && justSent.delete(deed), DOUBLE_TAP_MS);
    shieldPress();
  }
  return sent;
}

/** Covers the spot just tapped, if it was a tap, and gives that spot. */
function shieldPress() {
  if (!press?.detail) return null;
  const tap = { x: press.clientX, y: press.clientY, until: Date.now() + DOUBLE_TAP_MS };
  // Nothing outside a modal dialog can cover it, and it may close before the second tap.
  for (const parent of [document.body, press.target.closest("dialog")]) shield(parent, tap);
  return tap;
}

function shield(parent, { x, y, until }) {
  if (!parent || until <= Date.now()) return;
  const cover = document.createElement("div");
  cover.className = "tap-shield";
  Object.assign(cover.style, { left: `${x}px`, top: `${y}px` });
  // It must not take the focus, nor count as a click outside a menu.
  cover.onmousedown = (event) => event.preventDefault();
  cover.onclick = (event) => event.stopPropagation();
  parent.append(cover);
  setTimeout(() => cover.remove(), until - Date.now());
}

function notePress(event) {
  press = event;
  setTimeout(() => {
    if (press === event) press = null;
  });
}

addEventListener("click", notePress, { capture: true });

// A key that is held down presses a button again and again.
addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter" && !event.target.matches("textarea")) {
    event.preventDefault();
  }
});

// The server sees to a form that arrives twice. This sees to the page that comes after it.
addEventListener("submit", (event) => {
  const tap = !event.defaultPrevented && shieldPress();
  if (tap) sessionStorage.setItem(LAST_TAP, JSON.stringify(tap));
});

const lastTap = JSON.parse(sessionStorage.getItem(LAST_TAP));
if (lastTap) shield(document.body, lastTap);
