import { classes, html, useEffect, useRef, useState } from "/static/recreo/ui.js";
import { gettext } from "/static/recreo/words.js";

const HAND =
  "M8 13V5.5a1.5 1.5 0 0 1 3 0V11m0-1V3.5a1.5 1.5 0 0 1 3 0V11m0-1V5a1.5 1.5 0 0 1 3 0v6m0-1V8a1.5 " +
  "1.5 0 0 1 3 0v7a7 7 0 0 1-7 7h-1a6 6 0 0 1-5-2.7L3.3 13.8a1.5 1.5 0 0 1 2.4-1.8L8 14.5";

// Tapping away before the words must not beat those who wait for them.
const FALSE_START_MS = 1000;

function label(standing, isOpen) {
  const barred = {
    beaten: gettext("Someone else has the word"),
    early: gettext("Too soon!"),
    raised: gettext("Your hand is up"),
    out: gettext("You are out for this term"),
    capped: gettext("Let others answer now"),
    other_group: gettext("The other group's chance"),
  };
  return barred[standing] ?? (isOpen ? gettext("Raise your hand") : gettext("Wait for the words"));
}

/** Most of a hall taps just after the word is given, and must not be told that it was too soon. */
function shownAs({ standing, isTaken, isUp, isEarly }) {
  if (isTaken && ["", "raised"].includes(standing)) return "beaten";
  if (isUp) return "raised";
  return standing || (isEarly ? "early" : "");
}

/** A hand raised in the middle of a silent guess leaves the keyboard open. */
function keepTyping(event) {
  if (document.activeElement.matches("input")) event.preventDefault();
}

/** One press is one hand: holding it down, by finger or by key, does nothing more. */
export function HandButton({ raise, standing, isTaken, act }) {
  const [sentFor, setSentFor] = useState(null);
  const button = useRef();
  const byPointer = useRef(false);
  useEffect(() => button.current.focus({ preventScroll: true, focusVisible: false }), []);

  const [isEarly, setEarly] = useState(false);
  const penalty = useRef();

  const isUp = standing === "raised" || (raise && raise.call === sentFor);
  const isOpen = Boolean(raise) && !isUp && !isEarly;
  const press = async () => {
    if (!raise && ["", "other_group"].includes(standing)) {
      setEarly(true);
      clearTimeout(penalty.current);
      penalty.current = setTimeout(() => setEarly(false), FALSE_START_MS);
    }
    if (!isOpen) return;
    setSentFor(raise.call);
    navigator.vibrate?.(30);
    if (!(await act(raise))) setSentFor(null);
  };
  const onPointerDown = () => {
    byPointer.current = true;
    press();
  };
  // Keys and screen readers give only a click.
  const onClick = () => {
    if (!byPointer.current) press();
    byPointer.current = false;
  };
  const onKeyDown = (event) => {
    byPointer.current = false;
    if (event.key !== " " && event.key !== "Enter") return;
    event.preventDefault();
    if (!event.repeat) press();
  };
  const shown = shownAs({ standing, isTaken, isUp, isEarly });
  return html`
    <button data-repeats ref=${button} class=${classes("hand", shown, { open: isOpen })} aria-disabled=${!isOpen}
      ...${{ onPointerDown, onClick, onKeyDown }} onContextMenu=${(event) => event.preventDefault()}
      onMouseDown=${keepTyping}>
      <svg viewBox="0 0 24 24" aria-hidden="true"><path d=${HAND} /></svg>
      ${label(shown, isOpen)}
    </button>`;
}
