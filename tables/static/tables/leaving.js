// Giving up a seat, after a warning if it costs anything.
import { Dialog } from "/static/recreo/dialog.js";
import { html, useState } from "/static/recreo/ui.js";
import { format, gettext, ngettext } from "/static/recreo/words.js";

/** A handler that leaves the table, and the dialog that it may open first. */
export function useLeaving({ page, table, act }) {
  const [isAsking, setAsking] = useState(false);
  const stay = () => setAsking(false);
  const go = async () => {
    stay();
    if (await act({ type: "leave" })) location.assign(page.urls.occasion || page.urls.rooms);
  };
  const warning = table && warningAt(page, table);
  const leave = (event) => {
    event?.preventDefault();
    if (warning) setAsking(true);
    else go();
  };
  const dialog = html`
    <${Dialog} title=${gettext("Leave the table?")} onClose=${stay}>
      <p>${warning}</p>
      <div class="row">
        <button class="primary" onClick=${stay}>${gettext("Stay")}</button>
        <button class="danger" onClick=${go}>${gettext("Leave anyway")}</button>
      </div>
    <//>`;
  return [leave, isAsking && dialog];
}

function warningAt(page, table) {
  const stake = table.view.leave_warning;
  if (stake > 0) {
    const message = ngettext(
      "If you leave now, you forfeit %(stake)s credit.",
      "If you leave now, you forfeit %(stake)s credits.",
      stake,
    );
    return format(message, { stake });
  }
  if (!page.gathers || table.status !== "playing") return "";
  if (page.urls.occasion) {
    return gettext(
      "Unless you come back before this game ends, you finish last in it, and leave the tournament.",
    );
  }
  const others = table.seats.some((seat) => seat.user && seat.user !== page.user && !seat.covered);
  return others
    ? gettext("A bot will play for you. Unless you come back before the end, you finish last.")
    : gettext("The game will wait for you for half an hour. Your home page leads back to it.");
}
