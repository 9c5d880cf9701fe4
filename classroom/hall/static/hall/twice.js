// Most of a hall's buttons turn into another when pressed: "Hide the term" into "Show the term",
// "Pause" into "Resume". So a second press is dropped, whatever it would do.
const TWICE_MS = 500;

let last = { what: null, at: 0 };

/** Whether this key or button was also pressed a moment ago. */
export function isSecondPress(what) {
  if (what === last.what && performance.now() - last.at < TWICE_MS) return true;
  last = { what, at: performance.now() };
  return false;
}

/** But for what is marked `data-repeats`, whose presses all count. */
export function dropSecondClick(event) {
  if (event.target.closest("[data-repeats]")) return;
  const isByKey = event.isTrusted && !event.detail && event.target === document.activeElement;
  if (event.detail > 1 || (isByKey && isSecondPress(event.target))) {
    event.preventDefault();
    event.stopPropagation();
  }
}
