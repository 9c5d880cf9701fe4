// The foot of each table: its house edge, and this round's hash.
import { Dialog } from "/static/recreo/dialog.js";
import { html, useRef, useState } from "/static/recreo/ui.js";
import { format, gettext } from "/static/recreo/words.js";
import { percent } from "./figures.js";

/** Its children explain the edge. */
export function Fairness({ table, edge, children }) {
  const { round, hash, last, largest_bet } = table.view;
  const [open, setOpen] = useState(false);
  const promised = useRef(new Map()).current;
  if (!promised.has(round)) promised.set(round, hash);
  const stated = format(gettext("House edge %(edge)s"), { edge: percent(edge, edge ? 1 : 0) });
  const check = () => {
    const seen = promised.has(last.round) ? `?hash=${promised.get(last.round)}` : "";
    return html`
      <a class="button" href=${`/casino/rounds/${table.id}/${last.round}/${seen}`} target="_blank" rel="noopener">
        ${format(gettext("Check round %(round)s"), { round: last.round })}
      </a>`;
  };
  return html`
    <div class="fairness">
      <button aria-haspopup="dialog" onClick=${() => setOpen(true)}>
        <span>${stated}</span> <code>#${hash.slice(0, 12)}</code> <u>${gettext("Check")}</u>
      </button>
    </div>
    ${
      open &&
      html`<${Dialog} title=${stated} onClose=${() => setOpen(false)}>
        ${children}
        <p>${format(gettext("You may bet at most %(most)s credits in a round."), { most: largest_bet })}</p>
        <h3>${format(gettext("Hash of round %(round)s"), { round })}</h3>
        <code>${hash}</code>
        <p>${gettext("This round is already fixed by a secret seed with this hash. The seed is shown once the round is paid, so that you can check it.")}</p>
        ${last && check()}
      <//>`
    }`;
}
