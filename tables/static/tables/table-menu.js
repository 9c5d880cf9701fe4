import { Dialog } from "/static/recreo/dialog.js";
import { html, useState } from "/static/recreo/ui.js";
import { format, gettext } from "/static/recreo/words.js";
import { Icon } from "./icon.js";
import { nameOf, Player } from "./player.js";

/** Who is here, the sound, the rules, and the way out. */
export function TableMenu({ page, table, leave, sound: [hasSound, toggleSound] }) {
  const [isOpen, setOpen] = useState(false);
  const closeAndLeave = () => {
    setOpen(false);
    leave();
  };
  return html`
    <button class="quiet icon" aria-label=${gettext("Table menu")} onClick=${() => setOpen(true)}>
      <${Icon} name="menu" />
    </button>
    ${
      isOpen &&
      html`<${Dialog} title=${page.title} onClose=${() => setOpen(false)}>
        <p class="muted">${page.description}</p>
        <ul class="plain stack tight">
          ${table.seats.map((seat) => html`<${Neighbour} seat=${seat} page=${page} />`)}
        </ul>
        <label class="check"><input type="checkbox" checked=${hasSound} onChange=${toggleSound} /> ${gettext("Sound")}</label>
        <div class="row">
          ${page.urls.rules && html`<a class="button" href=${page.urls.rules} target="_blank">${gettext("Rules")}</a>`}
          ${
            table.seat !== null &&
            table.status !== "finished" &&
            html`<button class="danger" onClick=${closeAndLeave}>${gettext("Leave the table")}</button>`
          }
        </div>
      <//>`
    }`;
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
