import { html } from "/static/recreo/ui.js";
import { format, ngettext } from "/static/recreo/words.js";

/** What the viewer won by this game, if anything. */
export function Prize({ table }) {
  const prize = table.seats[table.seat]?.prize;
  if (!prize) return null;
  const text = ngettext("Your prize: %(prize)s credit", "Your prize: %(prize)s credits", prize);
  return html`<p class="credits table-prize">${format(text, { prize })}</p>`;
}
