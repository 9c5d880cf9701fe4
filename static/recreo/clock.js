import { onAClock, serverNow } from "./server-time.js";
import { classes, html, useEffect, useState } from "./ui.js";

export { onAClock, serverNow };

/** The server's time, which redraws the component every `interval` milliseconds. */
export function useNow(interval = 250) {
  const [, redraw] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => redraw((count) => count + 1), interval);
    return () => clearInterval(timer);
  }, [interval]);
  return serverNow();
}

/** Counts down to `until`, a time of the server's. Draws nothing without one. */
export function Countdown({ until, urgentSeconds = 5, class: extra }) {
  const seconds = Math.max(0, Math.ceil((until - useNow()) / 1000));
  if (!until) return null;
  const text = onAClock(seconds);
  const style = classes("countdown", extra, { urgent: seconds <= urgentSeconds });
  return html`<span class=${style} role="timer">${text}</span>`;
}
