// Cards and rows. `bulls` is the server's table of what each card carries.
import { classes, html } from "/static/recreo/ui.js";
import { format, gettext, ngettext } from "/static/recreo/words.js";

const ROW_PLACES = [0, 1, 2, 3, 4, 5];

export const bullsIn = (cards, bulls) => cards.reduce((sum, card) => sum + bulls[card], 0);
export const bullsText = (n) => format(ngettext("%(n)s bull", "%(n)s bulls", n), { n });

/** Only a picture: whatever holds it names it for screen readers. */
export function Card({ card, bulls }) {
  return html`
    <span class=${classes("t6-card", { long: card > 99 })} data-card=${card} data-bulls=${bulls[card]} aria-hidden="true">
      <b>${card}</b>
    </span>`;
}

export function BullCount({ count }) {
  return html`<span class="t6-count" role="img" aria-label=${bullsText(count)}>${count}</span>`;
}

/** `doomed` is the row about to be taken. With `choices`, legal actions, rows are buttons. */
export function Rows({ rows, bulls, doomed, choices = [], act }) {
  return html`
    <div class="t6-rows" role="group" aria-label=${gettext("The four rows")}>
      ${rows.map((cards, number) => {
        const count = bullsIn(cards.slice(0, 5), bulls);
        const values = { row: number + 1, cards: cards.join(", "), bulls: bullsText(count) };
        const choice = choices.find((action) => action.row === number);
        const style = classes("t6-row", { doomed: number === doomed });
        const places = html`
          ${ROW_PLACES.map((place) => {
            const card = cards[place];
            return card
              ? html`<${Card} key=${card} card=${card} bulls=${bulls} />`
              : html`<span key=${-place} class=${classes("t6-place", { sixth: place === 5 })} />`;
          })}
          <${BullCount} count=${count} />`;
        return choice
          ? html`<button class=${style} data-move onClick=${() => act(choice)}
              aria-label=${format(gettext("Take row %(row)s: %(cards)s. %(bulls)s."), values)}>${places}</button>`
          : html`<div class=${style} role="img"
              aria-label=${format(gettext("Row %(row)s: %(cards)s. %(bulls)s."), values)}>${places}</div>`;
      })}
    </div>`;
}
