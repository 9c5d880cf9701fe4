// Students who are new to the course wait here until the teacher lets them in.
import { toast } from "/static/recreo/notices.js";
import { api } from "/static/recreo/rest.js";
import { html, useEffect, useState } from "/static/recreo/ui.js";
import { format, gettext, ngettext } from "/static/recreo/words.js";
import { page } from "./live.js";

const DOOR_GAP_MS = 700;

export function Door({ socket }) {
  const [door, setDoor] = useState({ waiting: 0 });
  const ask = async (body) => {
    const { ok, data } = await api(`${page.api}door/`, body);
    if (ok) setDoor(data);
    else if (body) toast(data.detail);
  };
  useEffect(() => {
    let timer = null;
    const askSoon = () => {
      if (timer) return;
      timer = setTimeout(() => {
        timer = null;
        ask();
      }, DOOR_GAP_MS);
    };
    socket.follow(page.claimsNews, askSoon);
    ask();
  }, []);
  const n = door.waiting;
  return html`
    <div role="status" class="door">
      ${
        n > 0 &&
        html`<div class="notice warning spread">
          <b>${format(ngettext("%(n)s student is waiting to join", "%(n)s students are waiting to join", n), { n })}</b>
          ${door.disputed > 0 && html`<span>${gettext("More than one person wants the same place.")}</span>`}
          <div class="row">
            <a class="button small" href=${page.claims} target="_blank">${gettext("See who")}</a>
            ${
              door.in_room > 0 &&
              html`<button class="primary small" onClick=${() => ask({})}>
                ${format(gettext("Let in those in the room (%(n)s)"), { n: door.in_room })}
              </button>`
            }
          </div>
        </div>`
      }
    </div>`;
}
