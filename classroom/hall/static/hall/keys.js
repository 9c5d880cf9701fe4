// One key for each of the teacher's frequent buttons: a key presses the control that names it.
import { html, useLayoutEffect, useState } from "/static/recreo/ui.js";
import { isSecondPress } from "./twice.js";

// A presentation clicker's forward button.
const ALIASES = { pagedown: "n" };
const SETTING = "quiz-keys";

export const hint = (key) => html`<kbd aria-hidden="true">${key.toUpperCase()}</kbd>`;

/** A button for an action. It is left out when the action is not on offer, unless it `stays`. */
export function Press({ action, act, hotkey, stays, children, ...rest }) {
  if (!action && !stays) return null;
  return html`
    <button ...${rest} data-key=${hotkey} aria-keyshortcuts=${hotkey} disabled=${!action}
      onClick=${() => act(action)}>
      ${children}${hotkey && hint(hotkey)}
    </button>`;
}

function press(event) {
  const isInField = event.target.matches("input:not([type=checkbox]), textarea");
  if (isInField && event.key === "Escape") event.target.blur();
  // The clicker works from any field, but for one with a half-typed word.
  const isIdle = event.target.type === "search" || !event.target.value;
  const isTyping = isInField && !(isIdle && event.key.toLowerCase() in ALIASES);
  const isPlain = !(event.ctrlKey || event.metaKey || event.altKey || event.repeat);
  if (isTyping || !isPlain || document.querySelector("dialog[open]")) return;
  const key = ALIASES[event.key.toLowerCase()] ?? event.key.toLowerCase();
  const control = document.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (!control) return;
  event.preventDefault();
  if (isSecondPress(key)) return;
  if (control.matches("input")) control.focus();
  else control.click();
}

/** Gives [areOn, setOn]: speech input and screen readers need single keys to be optional. */
export function useKeys() {
  const [areOn, setOn] = useState(localStorage.getItem(SETTING) !== "off");
  // Before the first paint, so that a key works as soon as its button shows.
  useLayoutEffect(() => {
    localStorage.setItem(SETTING, areOn ? "on" : "off");
    if (areOn) document.addEventListener("keydown", press);
    return () => document.removeEventListener("keydown", press);
  }, [areOn]);
  return [areOn, setOn];
}
