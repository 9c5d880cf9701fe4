import { Countdown, onAClock, useNow } from "/static/recreo/clock.js";
import { html } from "/static/recreo/ui.js";

/** Runs to `until`, or stands with `left` milliseconds on it. */
export function Clock({ until, left }) {
  if (until) return html`<${Countdown} until=${until} urgentSeconds=${10} />`;
  return html`<span class="countdown">${onAClock(Math.ceil(left / 1000))}</span>`;
}

/** The projector's clock, in a ring that is full at `whole` milliseconds. */
export function Dial({ until, left, whole }) {
  const now = useNow();
  const share = Math.max(0, until ? until - now : left) / whole;
  return html`
    <div class="dial">
      <svg viewBox="-50 -50 100 100" aria-hidden="true">
        <circle r="45" /><circle r="45" pathLength="1" stroke-dasharray="${share} 1" />
      </svg>
      <${Clock} until=${until} left=${left} />
    </div>`;
}
