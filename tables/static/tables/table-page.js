import { ModeratorNotices } from "/static/moderation/notices.js";
import { Countdown } from "/static/recreo/clock.js";
import { html, render } from "/static/recreo/ui.js";
import { gettext, number } from "/static/recreo/words.js";
import { useCallToPlay } from "./attention.js";
import { useCredits } from "./balance.js";
import { Chat } from "./chat.js";
import { Header, loadGame, page as opened, Stage } from "./frame.js";
import { useLeaving } from "./leaving.js";
import { useOnward } from "./onward.js";
import { useTableSound } from "./sound.js";
import { StatusBar } from "./status-bar.js";
import { TableMenu } from "./table-menu.js";
import { useTable } from "./use-table.js";
import { WaitingRoom } from "./waiting-room.js";

function TablePage({ Game }) {
  const { occasion, rooms } = opened.urls;
  const { act, socket, refusal, ...live } = useTable(opened.id, { onward: Boolean(occasion) });
  const [table, goOn] = useOnward(live.table, live.former);
  const page = { ...opened, id: table?.id ?? opened.id };
  const credits = useCredits(socket);
  const shown = !refusal && table;
  // Never at the casino, where nothing may urge anyone to play on.
  const isAwaited = page.gathers && table?.legal.some((action) => "turn" in action);
  useCallToPlay(isAwaited);
  const sound = useTableSound(table, isAwaited);
  const props = { page, table, act };
  const [leave, leaving] = useLeaving(props);
  // Others would wait for a seat that is kept between rounds. A game that gathers keeps it.
  const givesUpSeat = shown && !page.gathers && table.seat !== null && !table.closed;
  return html`
    <${Header} backTo=${occasion || rooms} onBack=${givesUpSeat ? leave : undefined}
      backLabel=${occasion ? gettext("Standings") : gettext("Back to the tables")}>
      ${shown && table.ends_at && html`<span class="time-left"><span class="visually-hidden">${gettext("Time left in this round")}</span><${Countdown} until=${table.ends_at} urgentSeconds=${30} /></span>`}
      ${credits !== null && !table?.ends_at && html`<span class="balance credits"><span data-credits>${number(credits)}</span><span class="visually-hidden"> ${gettext("credits")}</span></span>`}
      ${shown && html`${page.hasChat && html`<${Chat} key=${page.id} page=${page} socket=${socket} />`}<${TableMenu} ...${{ page, table, leave, sound }} />`}
    <//>
    <${Stage} table=${table}>
      ${!refusal && html`<${ModeratorNotices} socket=${socket} user=${page.user} />`}
      ${refusal && html`<p class="notice danger table-message" role="alert">${refusal.detail}</p>`}
      ${!refusal && !table && html`<p class="muted table-message">${gettext("Connecting…")}</p>`}
      ${shown && table.status === "waiting" && html`<${WaitingRoom} ...${props} />`}
      ${shown && Object.keys(table.view).length > 0 && html`<${Game} key=${page.id} table=${table} act=${act} credits=${credits} />`}
    <//>
    ${shown && html`<${StatusBar} ...${props} goOn=${goOn} />`}
    ${leaving}`;
}

loadGame().then((Game) =>
  render(html`<${TablePage} Game=${Game} />`, document.getElementById("table")),
);
