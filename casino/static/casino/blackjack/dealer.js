// The dealer's cards, turned one at a time, and its reason for each.
import { useAnnouncement } from "/static/recreo/notices.js";
import { html, reducedMotion, useLayoutEffect, useState } from "/static/recreo/ui.js";
import { format, gettext, pgettext } from "/static/recreo/words.js";
import { holdCredits } from "/static/tables/balance.js";
import { signed } from "../figures.js";
import { Cards, handInWords } from "./cards.js";

const CARD_MS = 900;
const LONGEST_HOLD_MS = 10000;

/** How many of the dealer's cards to show of the last round; more than it has once all is told. */
export function useTurnedCards(last) {
  const [shown, setShown] = useState({ round: last?.round, cards: Infinity });
  const fresh = reducedMotion() ? Infinity : 1;
  const cards = shown.round === last?.round ? shown.cards : fresh;
  useLayoutEffect(() => {
    const toTurn = last ? last.dealer.cards.length + 1 - cards : 0;
    holdCredits(toTurn > 0 ? LONGEST_HOLD_MS : 0);
    if (toTurn <= 0) return;
    const timer = setTimeout(() => setShown({ round: last.round, cards: cards + 1 }), CARD_MS);
    return () => clearTimeout(timer);
  }, [last?.round, cards]);
  return cards;
}

function reason({ why, total, score_standing, score_drawing }) {
  const reasons = {
    no_rivals: gettext("Stands on %(total)s: nobody is left to beat."),
    under_17: gettext("Draws on %(total)s: it is under 17."),
    reached_17: gettext("Stands on %(total)s: it has reached 17."),
    beats_all: gettext("Stands on %(total)s: it has won."),
    nothing_to_lose: gettext("Draws on %(total)s: it has nothing to lose."),
    better: gettext("Draws on %(total)s: that is better (%(drawing)s against %(standing)s)."),
    no_better: gettext(
      "Stands on %(total)s: drawing is no better (%(drawing)s against %(standing)s).",
    ),
  };
  const score = (value) => signed(value ?? 0, { maximumFractionDigits: 2 });
  const values = { total, standing: score(score_standing), drawing: score(score_drawing) };
  return format(reasons[why], values);
}

/** `last` is given while a settled round is on show. */
export function Dealer({ view, last, turned, back }) {
  const name = pgettext("blackjack", "Dealer");
  const whole = last?.dealer ?? view.dealer;
  const cards = whole.cards.slice(0, turned);
  const isWhole = cards.length === whole.cards.length;
  const total = isWhole ? whole.total : last.choices[cards.length - 2]?.total;
  const choices = last?.choices.slice(0, cards.length - 1) ?? [];
  const reasons = choices.map(reason);
  if (total > 21) reasons.push(format(gettext("Goes over with %(total)s."), { total }));
  const told = [handInWords(name, whole), ...reasons].join(" ");
  useAnnouncement(cards.length > 0 && isWhole && told);
  return html`
    <section class="dealer" aria-label=${name}>
      <h2>${name}${total > 0 && html` <span class="total">${total}</span>`}</h2>
      <${Cards} cards=${cards} back=${cards.length === 1 && back} />
      ${last ? html`<${Reasons} reasons=${reasons} choices=${choices} />` : html`<${HouseRule} view=${view} />`}
    </section>`;
}

function Reasons({ reasons, choices }) {
  const isWeighed = choices.some((choice) => choice.score_standing !== null);
  return html`
    <div class="reasons">
      ${reasons.map((text) => html`<p>${text}</p>`)}
      ${isWeighed && html`<small>${gettext("Figures: its wins less its losses, on average.")}</small>`}
    </div>`;
}

function HouseRule({ view }) {
  const rule =
    view.variant === "classic"
      ? gettext("The dealer stands on every 17. A two-card 21 pays 3:2.")
      : gettext("The dealer sees your cards, and draws to beat as many players as it can.");
  return html`<div class="reasons"><p class="house-rule">${rule}</p></div>`;
}
