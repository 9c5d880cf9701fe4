// What a hall's screens share: the page's data, the table, and the actions on offer.
import { html, pageData, render } from "/static/recreo/ui.js";
import { gettext } from "/static/recreo/words.js";
import { useTable } from "/static/tables/use-table.js";
import { dropSecondClick } from "./twice.js";

export const page = pageData("hall-page");

/** Draws `Screen`, which gets { view, scene, seat, offer, act, socket }, or else says `gone`. */
export function mount(Screen, screen, gone) {
  function Live() {
    const { table, act, socket, refusal } = useTable(page.table, { screen, path: page.socket });
    if (refusal || (table && !table.view.scene)) {
      return html`
        <main class="hall-wait stack">
          <h1>${gone}</h1>
          <a class="button primary" href="/">${gettext("Home")}</a>
        </main>`;
    }
    if (!table) return html`<main class="hall-wait muted">${gettext("Connecting…")}</main>`;
    const offer = (type, fields = {}) =>
      table.legal.find(
        (action) =>
          action.type === type && Object.keys(fields).every((key) => action[key] === fields[key]),
      );
    const { view, seat } = table;
    return html`<${Screen} ...${{ view, scene: view.scene, seat, offer, act, socket }} />`;
  }
  render(html`<${Live} />`, document.getElementById("hall"));
  addEventListener("click", dropSecondClick, { capture: true });
  stayAwake();
  document.addEventListener("visibilitychange", stayAwake);
}

function stayAwake() {
  // Missing over plain HTTP, and refused on a low battery: the socket catches up either way.
  if (!document.hidden) navigator.wakeLock?.request("screen").catch(() => {});
}
