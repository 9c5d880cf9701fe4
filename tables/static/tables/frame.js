// What the live page and the replay share: the page's data, its header and the game's stage.
import { html, pageData } from "/static/recreo/ui.js";
import { Icon } from "./icon.js";

export const page = pageData("page");
export const loadGame = async () => (await import(page.script)).default;

export function Header({ backTo, backLabel, onBack, children }) {
  return html`
    <header class="table-head">
      <a class="button quiet icon" href=${backTo} onClick=${onBack} aria-label=${backLabel}><${Icon} name="back" /></a>
      <h1>${page.title}</h1>
      ${children}
    </header>`;
}

/** Offers the game the felt of the first player who wears one, as `--felt-art`. */
export function Stage({ table, children }) {
  const art = table?.seats.map((seat) => seat.look.felt?.art).find(Boolean);
  const style = art && { "--felt-art": `url("${encodeURI(art)}")` };
  return html`<main class="table-stage" style=${style}>${children}</main>`;
}
