import { Dialog } from "/static/recreo/dialog.js";
import { api } from "/static/recreo/rest.js";
import { html, useEffect, useState } from "/static/recreo/ui.js";
import { format, gettext } from "/static/recreo/words.js";

function until(sanction) {
  if (!sanction.until) return "";
  const style = { dateStyle: "medium", timeStyle: "short" };
  const date = new Date(sanction.until).toLocaleString(document.documentElement.lang, style);
  return format(gettext("until %(date)s"), { date });
}

/** Shows a player at a table what a moderator has just decided about them. */
export function ModeratorNotices({ socket, user }) {
  const [unread, setUnread] = useState([]);
  const load = async () => {
    const { ok, data } = await api("me/sanctions/");
    if (ok) setUnread(data.results.filter((each) => !each.read_at && !each.undone_at));
  };
  useEffect(() => {
    socket.follow(`notices.${user}`, load);
  }, []);
  const acknowledge = () => {
    setUnread([]);
    api("me/sanctions/read/", {});
  };
  if (unread.length === 0) return null;
  return html`
    <${Dialog} title=${gettext("From a moderator")} onClose=${acknowledge}>
      ${unread.map((each) => html`<p class="notice warning"><b>${each.title}</b> ${until(each)} · ${each.reason}</p>`)}
      <button class="primary block" onClick=${acknowledge}>${gettext("I have read it")}</button>
    <//>`;
}
