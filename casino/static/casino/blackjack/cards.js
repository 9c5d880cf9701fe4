import { classes, html } from "/static/recreo/ui.js";
import { format, gettext, list, pgettext } from "/static/recreo/words.js";

const SUITS = {
  S: "M10 1c3 5 9 7.5 9 11.5a4.2 4.2 0 0 1-7.7 2.2L13 19H7l1.7-4.3A4.2 4.2 0 0 1 1 12.5C1 8.5 7 6 10 1z",
  H: "M10 19C7 14 1 11 1 6.2a4.6 4.6 0 0 1 9-1.2 4.6 4.6 0 0 1 9 1.2C19 11 13 14 10 19z",
  D: "M10 0l8 10-8 10-8-10z",
  C: "M7 8.2a4.2 4.2 0 1 1 6 0 4.2 4.2 0 1 1-1.8 6L13 19H7l1.8-4.8A4.2 4.2 0 1 1 7 8.2z",
};

function nameOfCard(card) {
  const ranks = {
    A: pgettext("playing card", "ace"),
    J: pgettext("playing card", "jack"),
    Q: pgettext("playing card", "queen"),
    K: pgettext("playing card", "king"),
  };
  const suits = {
    S: pgettext("playing card", "%(rank)s of spades"),
    H: pgettext("playing card", "%(rank)s of hearts"),
    D: pgettext("playing card", "%(rank)s of diamonds"),
    C: pgettext("playing card", "%(rank)s of clubs"),
  };
  const rank = card.slice(0, -1);
  return format(suits[card.at(-1)], { rank: ranks[rank] ?? rank });
}

export function handInWords(name, { cards, total }) {
  const values = { name, cards: list(cards.map(nameOfCard)), total };
  return format(gettext("%(name)s: %(cards)s. Total %(total)s."), values);
}

function Face({ card }) {
  const suit = card.at(-1);
  return html`
    <svg class=${classes("playing-card", { red: "HD".includes(suit) })} viewBox="0 0 50 70"
      role="img" aria-label=${nameOfCard(card)}>
      <text x="11" y="17">${card.slice(0, -1)}</text>
      <path d=${SUITS[suit]} transform="translate(5 21) scale(.6)" />
      <path d=${SUITS[suit]} transform="translate(18 36) scale(1.4)" />
    </svg>`;
}

/** `back` adds a card face down: true, or the address of the design that the viewer wears. */
export function Cards({ cards, back }) {
  const style = typeof back === "string" && { backgroundImage: `url("${encodeURI(back)}")` };
  return html`
    <div class="cards">
      ${cards.map((card) => html`<${Face} key=${card} card=${card} />`)}
      ${back && html`<span class=${classes("playing-card back", { worn: style })} style=${style} role="img" aria-label=${gettext("A card face down")} />`}
    </div>`;
}
