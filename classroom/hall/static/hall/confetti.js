import { html, reducedMotion } from "/static/recreo/ui.js";

const PIECES = 48;
// Steps by irrational numbers scatter evenly, and the same way at every drawing.
const scatter = (index, step) => (index * step) % 1;

/** One shower, in the group's colour if it has one. */
export function Confetti({ group }) {
  if (reducedMotion()) return null;
  const piece = (_, index) => ({
    "--across": scatter(index, 0.618034),
    "--late": scatter(index, 0.754878),
    "--twist": scatter(index, 0.56984) - 0.5,
  });
  return html`
    <div class="confetti of-group-${group}" aria-hidden="true">
      ${Array.from({ length: PIECES }, piece).map((style) => html`<i style=${style} />`)}
    </div>`;
}
