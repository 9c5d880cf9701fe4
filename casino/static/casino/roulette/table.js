import { Countdown, useNow } from "/static/recreo/clock.js";
import { announce, useAnnouncement } from "/static/recreo/notices.js";
import { classes, html, useState } from "/static/recreo/ui.js";
import { format, gettext, pgettext } from "/static/recreo/words.js";
import { ChipTray } from "../chips.js";
import { Fairness } from "../fairness.js";
import { netInWords } from "../figures.js";
import { useOffers } from "../offers.js";
import { useSitters } from "../sitters.js";
import { Backers, History, Players, Pot } from "./board.js";
import { Layout } from "./layout.js";
import { pocketName } from "./spots.js";
import { useLanded, Wheel } from "./wheel.js";

const CHIPS = [1, 5, 10, 50, 100];
const WARNING_MS = 10000;

export default function Roulette({ table, act }) {
  const { view } = table;
  const sitter = useSitters(table);
  const [chip, setChip] = useState(10);
  const landed = useLanded(table);
  const own = view.players.find((player) => player.seat === table.seat);
  const isBetting = view.phase === "betting";
  const isAwaited = isBetting && own?.staked === 0 && !own.done;
  const [offered, whyNoBet, wayOut] = useOffers(table, isAwaited);
  const text = whyNoBet || status(table, own, landed);
  useAnnouncement(text, view.round);

  // The server gives the reason for a bet that it will not take, so the cloth stays live.
  const bet = async (spot) => {
    const oneMoreChip = { ...offered.done, type: "bet", on: spot.on, amount: chip };
    if (await act(oneMoreChip, { repeats: true })) {
      announce(format(gettext("%(chip)s on %(spot)s."), { chip, spot: spot.name ?? spot.text }));
    }
  };
  const isPot = view.variant === "pot";
  const winner = isBetting && !own?.staked && view.last?.[isPot ? "colour" : "pocket"];
  return html`
    <div class=${classes("casino roulette", view.phase, { seated: table.seat !== null })}>
      <div class="felt">
        <div class="board">
          <div class="headline">
            ${isBetting && html`<${Countdown} until=${table.deadline} urgentSeconds=${10} />`}
            <p class="status">${text} ${wayOut}</p>
            <${Players} view=${view} sitter=${sitter} />
          </div>
          <${History} view=${view} />
          <${Backers} view=${view} />
        </div>
        <${Wheel} table=${table} landed=${landed} />
        <div class="cloth">
          ${isPot && !table.closed && html`<${Pot} view=${view} />`}
          <${Layout} view=${view} seat=${table.seat} landed=${String(winner)} onBet=${offered.done && bet} />
        </div>
      </div>
      ${table.seat !== null && html`<${Controls} ...${{ offered, act, chip, setChip }} />`}
      ${offered.done && html`<${LastCall} until=${table.deadline} />`}
      <${Fairness} table=${table} edge=${view.edge}><p>${edgeInWords(isPot)}</p><//>
    </div>`;
}

function Controls({ offered, act, chip, setChip }) {
  // Not `disabled`, which would drop a keyboard's place at every spin.
  const button = (action, label, style) => html`
    <button class=${style} aria-disabled=${!action} onClick=${() => action && act(action)}>${label}</button>`;
  return html`
    <div class="controls">
      <${ChipTray} values=${CHIPS} chosen=${chip} onChoose=${setChip} />
      <div class="line">
        ${button(offered.undo, pgettext("roulette", "Undo"))}
        ${button(offered.clear, pgettext("roulette", "Clear"))}
        ${button(offered.repeat, pgettext("roulette", "Repeat"))}
        ${button(offered.done, pgettext("roulette", "Done"), "primary")}
      </div>
    </div>`;
}

function LastCall({ until }) {
  const isLate = until - useNow(1000) < WARNING_MS;
  useAnnouncement(isLate && gettext("Bets close in a few seconds."));
  return null;
}

function status({ view, seat, closed }, own, landed) {
  if (closed) return "";
  if (view.phase === "spinning") {
    if (landed) return `${pocketName(view.pocket, view)}.`;
    return own && !own.staked && !own.done
      ? gettext("You can play from the next round.")
      : gettext("No more bets.");
  }
  if (own?.done) return gettext("Waiting for the others.");
  if (own?.staked) return format(gettext("You have bet %(staked)s."), own);
  const result = view.last?.results.find((each) => each.seat === seat);
  return result ? netInWords(result.net) : gettext("Bets are open.");
}

function edgeInWords(isPot) {
  return isPot
    ? gettext(
        "The winners share all the stakes. What nobody wins carries over, and the house takes only what is left when the room closes.",
      )
    : gettext(
        "Every bet pays as if there were 36 pockets, and there are 37. In the long run you lose 1 credit of every 37 that you bet.",
      );
}
