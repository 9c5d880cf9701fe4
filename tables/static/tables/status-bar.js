// The strip under the game: how to sit down, come back, or play again.
import { toast } from "/static/recreo/notices.js";
import { api } from "/static/recreo/rest.js";
import { classes, html } from "/static/recreo/ui.js";
import { gettext } from "/static/recreo/words.js";
import { stillExpected } from "./waiting-room.js";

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

function contents({ page, table, act, goOn }) {
  const button = (label, onClick) =>
    html`<button class="primary" onClick=${onClick}>${label}</button>`;
  const another = button(gettext("Find another table"), () =>
    goTo("tables/quick/", { game: table.game, options: table.options }),
  );
  const own = table.seats.find((seat) => seat.user === page.user);
  const join = table.legal.find((action) => action.type === "join");

  const link = (label, url) => html`<a class="button" href=${url}>${label}</a>`;
  const standings = link(gettext("Standings"), page.urls.occasion);

  if (goOn) return [gettext("The next round is ready."), button(gettext("To my table"), goOn)];
  if (page.urls.occasion && table.status === "finished") {
    return [gettext("If another round follows, you will be taken to your table."), standings];
  }
  if (table.closed) return [gettext("This table has closed."), another];
  if (table.status === "finished") {
    const replay = link(gettext("Replay"), page.urls.replay);
    const again = table.rematch_state;
    if (again?.has_started) {
      return [
        gettext("The rematch has started."),
        replay,
        link(gettext("See the rematch"), `/tables/${table.rematch}/`),
      ];
    }
    const ask = () => goTo(`tables/${table.id}/rematch/`, {});
    return [
      again
        ? `${gettext("A rematch is waiting.")} ${stillExpected(table)}`
        : gettext("The last move has been played."),
      replay,
      own ? button(again ? gettext("Join the rematch") : gettext("Rematch"), ask) : another,
    ];
  }
  if (own?.covered) {
    return [
      table.paused ? gettext("The game is waiting for you.") : gettext("A bot is playing for you."),
      button(gettext("Take my seat back"), () => act(join)),
    ];
  }
  if (own) return null;
  if (table.paused) return [gettext("The game is waiting for its players."), another];
  if (page.urls.occasion) return [gettext("You are watching."), standings];
  if (join) return [gettext("You are watching."), button(gettext("Sit down"), () => act(join))];
  const full = table.seats.length >= page.maxSeats;
  return [full ? gettext("This table is full.") : gettext("You are watching."), another];
}
