import { Countdown } from "/static/recreo/clock.js";
import { useAnnouncement } from "/static/recreo/notices.js";
import { html, useRef, useState } from "/static/recreo/ui.js";
import { format, gettext } from "/static/recreo/words.js";
import { useFocusOnMoves } from "/static/tables/focus.js";
import { nameOf } from "/static/tables/player.js";
import { Fairness } from "../fairness.js";
import { netInWords, percent } from "../figures.js";
import { useOffers } from "../offers.js";
import { useSitters } from "../sitters.js";
import { Betting, Playing, SitOut } from "./controls.js";
import { Dealer, useTurnedCards } from "./dealer.js";
import { Seats } from "./seats.js";

export default function Blackjack({ table, act }) {
  const { view } = table;
  const sitter = useSitters(table);
  const [amount, setAmount] = useState(view.bet_step);
  const turned = useTurnedCards(view.last);

  const hasBet = view.hands.some((hand) => hand.seat === table.seat);
  // The settled round stays on the felt until this player has bet again.
  const last = view.phase === "betting" && !hasBet ? view.last : null;
  const told = !last || turned > last.dealer.cards.length;
  const isAwaited =
    view.players.includes(table.seat) && !hasBet && !view.sitting_out.includes(table.seat);
  const [offered, whyNoBet, wayOut] = useOffers(table, isAwaited && view.phase === "betting");
  const own = last?.hands.find((hand) => hand.seat === table.seat);
  const status = told
    ? [own && netInWords(own.net), whyNoBet || (!own && prompt(table, offered, hasBet, sitter))]
    : [gettext("The dealer plays.")];
  const text = status.filter(Boolean).join(" ");
  useAnnouncement(text, view.round);
  const controls = useRef();
  useFocusOnMoves(controls, `${told} ${Object.keys(offered)}`);

  const back = sitter(table.seat ?? view.players[0]).look.card_back?.art ?? true;
  const playing = view.phase === "playing" ? view.hands.length : view.players.length;
  return html`
    <div class="casino blackjack">
      <div class="felt">
        <${Dealer} view=${view} last=${last} turned=${last ? turned : 1} back=${back} />
        <${Seats} table=${table} hands=${last?.hands ?? view.hands} told=${told} sitter=${sitter} />
      </div>
      <div ref=${controls} class=${table.seat === null ? "controls" : "controls seated"}>
        <p class="status">${text} ${told && wayOut} ${view.hands.length > 0 && html`<${Countdown} until=${table.deadline} />`}</p>
        ${told && offered.bet && html`<${Betting} ...${{ view, offered, act, amount, setAmount }} />`}
        ${told && whyNoBet && offered.sit_out && html`<${SitOut} action=${offered.sit_out} act=${act} />`}
        ${offered.stand && html`<${Playing} offered=${offered} act=${act} />`}
      </div>
      <${Fairness} table=${table} edge=${view.edges[Math.max(playing, 1) - 1]}>
        <p>${edgeInWords(view)}</p>
      <//>
    </div>`;
}

function prompt({ view, seat, closed }, offered, hasBet, sitter) {
  if (closed) return "";
  if (offered.stand) return gettext("Your turn.");
  if (offered.bet) return gettext("Bets are open.");
  if (view.phase === "betting") return gettext("Waiting for bets.");
  if (seat !== null && !hasBet) return gettext("You can play from the next round.");
  return format(gettext("%(name)s is playing."), { name: nameOf(sitter(view.turn)) });
}

function edgeInWords({ variant, edges }) {
  const [alone, two, three] = edges.map((edge) => percent(edge, 1));
  const message =
    variant === "classic"
      ? gettext("In the long run, a player who plays well loses %(alone)s of what they bet.")
      : gettext(
          "In the long run, a player who plays well loses %(alone)s of what they bet when alone, %(two)s at a table of two and %(three)s at a table of three.",
        );
  return format(message, { alone, two, three });
}
