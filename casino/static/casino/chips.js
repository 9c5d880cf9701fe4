import { html } from "/static/recreo/ui.js";
import { gettext, number } from "/static/recreo/words.js";

/** A stack of chips on the felt. */
export function Chip({ amount, kind = "own" }) {
  const text = number(amount, { notation: amount < 10000 ? "standard" : "compact" });
  return html`<span class="chip ${kind}">${text}</span>`;
}

export function ChipTray({ values, chosen, onChoose }) {
  const chip = (value) => html`
    <label class="tray-chip" data-value=${value}>
      <input type="radio" name="chip" checked=${value === chosen} onChange=${() => onChoose(value)} />
      ${number(value)}
    </label>`;
  return html`<div class="tray" role="radiogroup" aria-label=${gettext("Chips")}>${values.map(chip)}</div>`;
}
