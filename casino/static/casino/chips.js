import { classes, html } from "/static/recreo/ui.js";
import { gettext, number } from "/static/recreo/words.js";
import { signed } from "./figures.js";

/** A stack of chips on the felt. */
export function Chip({ amount, kind = "own" }) {
  const text = number(amount, { notation: amount < 10000 ? "standard" : "compact" });
  return html`<span class="chip ${kind}">${text}</span>`;
}

/** What a settled stake won or lost. */
export function Net({ credits }) {
  return html`<span class=${classes("net", { up: credits > 0 })}>${signed(credits)}</span>`;
}

export function ChipTray({ values, chosen, onChoose }) {
  const chip = (value) => html`
    <label class="tray-chip" data-value=${value}>
      <input type="radio" name="chip" checked=${value === chosen} onChange=${() => onChoose(value)} />
      ${number(value)}
    </label>`;
  return html`<div class="tray" role="radiogroup" aria-label=${gettext("Chips")}>${values.map(chip)}</div>`;
}
