import { Dialog } from "/static/recreo/dialog.js";
import { html, useState } from "/static/recreo/ui.js";
import { format, gettext, ngettext } from "/static/recreo/words.js";
import { Icon } from "./icon.js";
import { nameOf, Player } from "./player.js";

/** Who is here, the rules, and the way out. */
export function TableMenu({ page, table, act }) {
  const [sheet, setSheet] = useState(null);
  const close = () => setSheet(null);
  const leave = async () => {
    close();
    if (await act({ type: "leave" })) location.assign(page.urls.rooms);
  };
  const warning = leaveWarning(page, table);
  return html`
    <button class="quiet icon" aria-label=${gettext("Table menu")} onClick=${() => setSheet("menu")}>
      <${Icon} name="menu" />
    </button>
    ${
      sheet === "menu" &&
      html`<${Dialog} title=${page.title} onClose=${close}>
        <p class="muted">${page.description}</p>
        <ul class="plain stack tight">
          ${table.seats.map((seat) => html`<${Neighbour} seat=${seat} page=${page} />`)}
        </ul>
        <div class="row">
          ${page.urls.rules && html`<a class="button" href=${page.urls.rules} target="_blank">${gettext("Rules")}</a>`}
          ${
            table.seat !== null &&
            table.status !== "finished" &&
            html`<button class="danger" onClick=${warning ? () => setSheet("leave") : leave}>${gettext("Leave the table")}</button>`
          }
        </div>
      <//>`
    }
    ${
      sheet === "leave" &&
      html`<${Dialog} title=${gettext("Leave the table?")} onClose=${close}>
        <p>${warning}</p>
        <div class="row">
          <button class="primary" onClick=${close}>${gettext("Stay")}</button>
          <button class="danger" onClick=${leave}>${gettext("Leave anyway")}</button>
        </div>
      <//>`
    }`;
}

function leaveWarning(page, table) {
  const stake = table.view.leave_warning;
  if (stake > 0) {
    const message = ngettext(
      "If you leave now, you forfeit %(stake)s credit.",
      "If you leave now, you forfeit %(stake)s credits.",
      stake,
    );
    return format(message, { stake });
  }
  const inPlay = page.gathers && table.status === "playing";
  return inPlay ? gettext("A bot will finish the game for you. You can come back.") : "";
}

function Neighbour({ seat, page }) {
  const label = format(gettext("Report or block %(name)s"), { name: nameOf(seat) });
  return html`
    <li class="sitter">
      <${Player} seat=${seat} note=${page.bots[seat.bot]} />
      ${
        seat.user &&
        seat.user !== page.user &&
        html`<a class="button quiet icon" href=${`/report/?user=${seat.user}&table=${page.id}`} aria-label=${label} title=${label}><${Icon} name="flag" /></a>`
      }
    </li>`;
}
