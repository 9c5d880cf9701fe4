// Calls back a player who looked away while the others were moving.
import { useEffect, useRef } from "/static/recreo/ui.js";
import { gettext } from "/static/recreo/words.js";

const TITLE = document.title;
// Whoever moved a moment ago is still looking.
const LONG_WAIT_MS = 8000;
const BUZZ_MS = 80;

/** While `isAwaited`, the tab's title says so. A phone buzzes once, if the wait was long. */
export function useCallToPlay(isAwaited) {
  const waitingSince = useRef(performance.now());
  useEffect(() => {
    if (!isAwaited) return;
    document.title = `● ${gettext("Your turn")} · ${TITLE}`;
    const waitedLong = performance.now() - waitingSince.current > LONG_WAIT_MS;
    if (waitedLong && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(BUZZ_MS);
    return () => {
      document.title = TITLE;
      waitingSince.current = performance.now();
    };
  }, [isAwaited]);
}
