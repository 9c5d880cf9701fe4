// The balance in a table's header.
import { useEffect, useState } from "/static/recreo/ui.js";

// The new balance comes just before the view that explains it, so it waits for that view.
const VIEW_FOLLOWS_MS = 150;

let heldUntil = 0;

/** Keeps the balance as it is for a while, so that it does not give away what is being animated. */
export function holdCredits(milliseconds) {
  heldUntil = performance.now() + milliseconds;
}

export function useCredits(socket) {
  const [shown, setShown] = useState(null);
  useEffect(() => {
    let timer;
    const show = (credits) => {
      const wait = heldUntil - performance.now();
      if (wait > 0) timer = setTimeout(show, Math.min(wait, VIEW_FOLLOWS_MS), credits);
      else setShown(credits);
    };
    socket.follow("credits", (credits) => {
      setShown((known) => known ?? credits);
      clearTimeout(timer);
      timer = setTimeout(show, VIEW_FOLLOWS_MS, credits);
    });
  }, []);
  return shown;
}
