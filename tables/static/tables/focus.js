// Play by keyboard: the focus goes to what is marked `data-move`, and the arrow keys move it.
import { useEffect } from "/static/recreo/ui.js";

const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };
const MOVE = "[data-move]";

let hasTyped = false;
addEventListener("keydown", () => {
  hasTyped = true;
});

/** Whenever `moment` changes, unless the focus is somewhere else, such as in the chat. */
export function useFocusOnMoves(root, moment) {
  useEffect(() => {
    // On a touch screen, a focus ring that nobody asked for looks like a pick.
    if (!hasTyped && matchMedia("(pointer: coarse)").matches) return;
    const focused = document.activeElement;
    const isIdle = focused === document.body || focused.matches("main [aria-disabled=true]");
    if (isIdle) root.current.querySelector(MOVE)?.focus({ preventScroll: true });
  }, [moment]);
}

export function moveFocus(event) {
  const step = STEPS[event.key];
  if (!step || event.altKey || !event.target.matches(MOVE)) return;
  const moves = [...event.currentTarget.querySelectorAll(MOVE)];
  moves[(moves.indexOf(event.target) + step + moves.length) % moves.length].focus();
  event.preventDefault();
}
