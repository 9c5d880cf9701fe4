import { Clock } from "/static/hall/clock.js";
import { classes, html } from "/static/recreo/ui.js";
import { gettext } from "/static/recreo/words.js";

/** The time for writing, running or stopped. */
export function Minute({ scene }) {
  return scene.phase === "writing" && html`<${Clock} until=${scene.until} left=${scene.left} />`;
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
