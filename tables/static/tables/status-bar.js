// The strip under the game: how to sit down, come back, or play again.
import { toast } from "/static/recreo/notices.js";
import { api } from "/static/recreo/rest.js";
import { classes, html } from "/static/recreo/ui.js";
import { gettext } from "/static/recreo/words.js";

async function goTo(path, body) {
  const { ok, data } = await api(path, body);
  if (ok) location.assign(`/tables/${data.id}/`);
  else toast(data.detail);
}

export function StatusBar(props) {
  const [text, ...buttons] = contents(props) ?? [];
  if (!text) return null;
  return html`<footer class=${classes("table-status", { "two-buttons": buttons.length > 1 })}><p role="status">${text}</p><div class="row">${buttons}</div></footer>`;
}

function contents({ page, table, act }) {
  const button = (label, onClick) =>
    html`<button class="primary" onClick=${onClick}>${label}</button>`;
  const another = button(gettext("Find another table"), () =>
    goTo("tables/quick/", { game: table.game, options: table.options }),
  );
  const own = table.seats.find((seat) => seat.user === page.user);
  const join = table.legal.find((action) => action.type === "join");

  if (table.closed) return [gettext("This table has closed."), another];
  if (table.status === "finished") {
    return [
      table.rematch ? gettext("A rematch is waiting.") : gettext("The last move has been played."),
      html`<a class="button" href=${page.urls.replay}>${gettext("Replay")}</a>`,
      own
        ? button(table.rematch ? gettext("Join the rematch") : gettext("Rematch"), () =>
            goTo(`tables/${table.id}/rematch/`, {}),
          )
        : another,
    ];
  }
  if (own?.covered) {
    return [
      gettext("A bot is playing for you."),
      button(gettext("Take my seat back"), () => act(join)),
    ];
  }
  if (own) return null;
  if (join) return [gettext("You are watching."), button(gettext("Sit down"), () => act(join))];
  const full = table.seats.length >= page.maxSeats;
  return [full ? gettext("This table is full.") : gettext("You are watching."), another];
}
