import { ModeratorNotices } from "/static/moderation/notices.js";
import { html, render } from "/static/recreo/ui.js";
import { gettext, number } from "/static/recreo/words.js";
import { useCallToPlay } from "./attention.js";
import { useCredits } from "./balance.js";
import { Chat } from "./chat.js";
import { Header, loadGame, page, Stage } from "./frame.js";
import { StatusBar } from "./status-bar.js";
import { TableMenu } from "./table-menu.js";
import { useTable } from "./use-table.js";
import { WaitingRoom } from "./waiting-room.js";

function TablePage({ Game }) {
  const { table, act, socket, refusal } = useTable(page.id);
  const credits = useCredits(socket);
  const shown = !refusal && table;
  // Never at the casino, where nothing may urge anyone to play on.
  useCallToPlay(page.gathers && table?.legal.some((action) => "turn" in action));
  const props = { page, table, act };
  return html`
    <${Header} backTo=${page.urls.rooms} backLabel=${gettext("Back to the tables")}>
      ${credits !== null && html`<span class="balance credits"><span data-credits>${number(credits)}</span><span class="visually-hidden"> ${gettext("credits")}</span></span>`}
      ${shown && html`${page.hasChat && html`<${Chat} page=${page} socket=${socket} />`}<${TableMenu} ...${props} />`}
    <//>
    <${Stage} table=${table}>
      ${!refusal && html`<${ModeratorNotices} socket=${socket} user=${page.user} />`}
      ${refusal && html`<p class="notice danger table-message" role="alert">${refusal.detail}</p>`}
      ${!refusal && !table && html`<p class="muted table-message">${gettext("Connecting…")}</p>`}
      ${shown && table.status === "waiting" && html`<${WaitingRoom} ...${props} />`}
      ${shown && Object.keys(table.view).length > 0 && html`<${Game} table=${table} act=${act} credits=${credits} />`}
    <//>
    ${shown && html`<${StatusBar} ...${props} />`}`;
}

loadGame().then((Game) =>
  render(html`<${TablePage} Game=${Game} />`, document.getElementById("table")),
);
