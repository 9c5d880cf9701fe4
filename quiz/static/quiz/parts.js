import { Countdown } from "/static/recreo/clock.js";
import { classes, html } from "/static/recreo/ui.js";
import { gettext } from "/static/recreo/words.js";
import { groupName } from "./phrases.js";

export function GroupBadge({ group }) {
  return html`<span class="badge group-${group}">${groupName(group)}</span>`;
}

export function Scores({ scores }) {
  return html`
    <dl class="quiz-scores">
      ${scores.map(
        (score, group) => html`
          <div class="of-group-${group}"><dt>${groupName(group)}</dt><dd>${score}</dd></div>`,
      )}
    </dl>`;
}

/** The minute for writing, running or stopped. */
export function Clock({ scene }) {
  if (scene.phase !== "writing") return null;
  if (scene.until) return html`<${Countdown} until=${scene.until} urgentSeconds=${10} />`;
  const seconds = Math.ceil(scene.left / 1000);
  return html`
    <span class="countdown">${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}</span>`;
}

/** The words read so far, with the latest reading standing out. */
export function Heard({ words }) {
  if (!words.length) return null;
  const latest = words.length - (words.length % 2 || 2);
  const isLong = words.slice(latest).join("").length > 22;
  return html`
    <ol class="quiz-heard plain" aria-label=${gettext("Words read")}>
      ${words.map(
        (word, index) => html`
          <li key=${word} class=${classes({ latest: index >= latest, long: isLong })}>${word}</li>`,
      )}
    </ol>`;
}

export function Term({ term }) {
  // The heading shrinks until its longest word fits on a line.
  const letters = Math.max(...term.text.split(/[\s-]/).map((word) => word.length));
  return html`
    <div class="quiz-term" style=${{ "--letters": letters }}>
      <h2>${term.text}</h2>
      ${term.expansion && html`<p class="expansion">${term.expansion}</p>`}
      ${term.description && html`<p class="description">${term.description}</p>`}
    </div>`;
}
