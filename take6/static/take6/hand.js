import { html } from "/static/recreo/ui.js";
import { gettext } from "/static/recreo/words.js";
import { bullsText, Card } from "./cards.js";

/** Cards that cannot be picked yet can still be read out, and a tap on one skips to the pick. */
export function Hand({ cards, view, picks, act, skip }) {
  return html`
    <div class="t6-hand" role="group" aria-label=${gettext("Your cards")}>
      ${cards.map((card) => {
        const pick = picks.find((action) => action.card === card);
        const picked = card === view.pick;
        return html`
          <button key=${card} data-move=${pick || picked ? "" : null} aria-pressed=${picked}
            aria-disabled=${!pick && !picked} aria-label="${card}, ${bullsText(view.bulls[card])}"
            onClick=${() => (pick ? act(pick) : skip())}>
            <${Card} card=${card} bulls=${view.bulls} />
          </button>`;
      })}
    </div>`;
}
