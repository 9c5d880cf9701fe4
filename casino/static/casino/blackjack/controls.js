// What the player can do now, under the felt.
import { html } from "/static/recreo/ui.js";
import { format, gettext, pgettext } from "/static/recreo/words.js";
import { ChipTray } from "../chips.js";

const CHIPS = [10, 20, 50, 100];

export function SitOut({ action, act }) {
  return html`<button type="button" onClick=${() => act(action)}>${pgettext("blackjack", "Sit out")}</button>`;
}

export function Betting({ view, offered, act, amount, setAmount }) {
  const bet = (event) => {
    event.preventDefault();
    act({ ...offered.bet, amount });
  };
  return html`
    <form class="choices" novalidate onSubmit=${bet}>
      <div class="line">
        <${ChipTray} values=${CHIPS} chosen=${amount} onChoose=${setAmount} />
        <input type="number" inputmode="numeric" aria-label=${gettext("Your bet")} value=${amount || ""}
          min=${view.bet_step} step=${view.bet_step} max=${view.largest_bet}
          onInput=${(event) => setAmount(event.target.valueAsNumber || 0)} />
      </div>
      <div class="line">
        ${offered.sit_out && html`<${SitOut} action=${offered.sit_out} act=${act} />`}
        <button class="primary" data-move>${format(gettext("Bet %(amount)s"), { amount })}</button>
      </div>
    </form>`;
}

export function Playing({ offered, act }) {
  const button = (action, label, style) => html`
    <button class="big ${style}" data-move=${action === offered.stand ? "" : null} disabled=${!action} onClick=${() => act(action)}>${label}</button>`;
  return html`
    <div class="choices">
      <div class="line">
        ${button(offered.hit, pgettext("blackjack", "Hit"), "primary")}
        ${button(offered.stand, pgettext("blackjack", "Stand"), "primary")}
        ${button(offered.double, pgettext("blackjack", "Double"), "")}
      </div>
    </div>`;
}
