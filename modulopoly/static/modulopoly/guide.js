// How to win, and what has happened: the two things that a phone has no room to show all the time.
import { Dialog } from "/static/recreo/dialog.js";
import { html, useState } from "/static/recreo/ui.js";
import { format, gettext } from "/static/recreo/words.js";
import { Log } from "./events.js";

export function howToWin({ board }) {
  const message = gettext(
    "The first to earn the CFC, a diploma, wins. Answer questions for points, buy a module of each colour, and pay %(fee)s to sit the exam: one right answer, then a 4, 5 or 6.",
  );
  return format(message, { fee: board.amounts.exam });
}

export function Guide({ table, events }) {
  const [isOpen, setOpen] = useState(false);
  const label = gettext("How to win, and what has happened");
  return html`
    <button class="mp-guide" aria-label=${label} title=${label} onClick=${() => setOpen(true)}>?</button>
    ${
      isOpen &&
      html`<${Dialog} title=${gettext("How to win")} onClose=${() => setOpen(false)}>
        <p>${howToWin(table.view)}</p>
        ${events.length > 0 && html`<h3>${gettext("What has happened, latest first")}</h3><${Log} table=${table} events=${events} />`}
      <//>`
    }`;
}
