import { useAnnouncement } from "/static/recreo/notices.js";
import { classes, html } from "/static/recreo/ui.js";
import { gettext, pgettext } from "/static/recreo/words.js";
import { nameOf, Player } from "/static/tables/player.js";
import { Chip, Net } from "../chips.js";
import { Cards, handInWords } from "./cards.js";

const PLACES = 3;

/** `hands` are those on show, whose outcomes wait until `told`. */
export function Seats({ table, hands, told, sitter }) {
  const { players } = table.view;
  const gone = hands.map((hand) => hand.seat).filter((seat) => !players.includes(seat));
  const numbers = [...players, ...gone].slice(0, PLACES).sort((a, b) => a - b);
  const places = numbers.map((number) => {
    const isTheirs = (hand) => hand.seat === number;
    // A new bet takes the place of the settled hand, once the dealer has finished.
    const hand = (told && table.view.hands.find(isTheirs)) || hands.find(isTheirs);
    return html`<${Seat} key=${number} table=${table} seat=${sitter(number)} hand=${hand} told=${told} />`;
  });
  const vacant = html`<li class="place vacant"><span class="ring" />${gettext("Free seat")}</li>`;
  if (places.length === 1) places.unshift(vacant);
  while (places.length < PLACES) places.push(vacant);
  return html`<ul class="places plain">${places}</ul>`;
}

function Seat({ table, seat, hand, told }) {
  const { view } = table;
  const isDealt = hand?.cards.length > 0;
  const outcome = told && hand?.outcome;
  const note = outcome ? outcomeInWords(outcome) : doing(view, seat, hand);
  useAnnouncement(isDealt && handInWords(nameOf(seat), hand));
  useAnnouncement(
    hand?.status === "forfeited" && `${nameOf(seat)}: ${outcomeInWords(hand.status)}`,
  );
  const style = { own: seat.number === table.seat, "in-turn": view.turn === seat.number };
  return html`
    <li class=${classes("place", style, hand?.status)}>
      ${isDealt ? html`<${Cards} cards=${hand.cards} />` : html`<span class="ring">${hand && html`<${Chip} amount=${hand.stake} />`}</span>`}
      <div class="figures">
        ${isDealt && html`<span class="total">${hand.total}</span>`}
        ${isDealt && (outcome ? html`<${Net} credits=${hand.net} />` : html`<${Chip} amount=${hand.stake} />`)}
      </div>
      <span class="note">${note}</span>
      <${Player} seat=${seat} size="1.8em" />
    </li>`;
}

function outcomeInWords(outcome) {
  return {
    bust: pgettext("blackjack", "Over 21"),
    lost: pgettext("blackjack", "Loss"),
    tie: pgettext("blackjack", "Tie"),
    won: pgettext("blackjack", "Win"),
    blackjack: gettext("Blackjack"),
    forfeited: pgettext("blackjack", "Left"),
  }[outcome];
}

function doing(view, seat, hand) {
  if (view.sitting_out.includes(seat.number)) return pgettext("blackjack", "Sits out");
  if (!hand) return view.phase === "playing" ? pgettext("blackjack", "Next round") : "";
  if (hand.status === "forfeited") return outcomeInWords("forfeited");
  if (hand.total > 21) return outcomeInWords("bust");
  if (hand.status === "open")
    return view.turn === seat.number ? pgettext("blackjack", "To play") : "";
  return hand.doubled ? pgettext("blackjack", "Doubled") : pgettext("blackjack", "Stands");
}
