// For each phase: what the awaited player is asked, what the others are told, and the buttons.
import { html } from "/static/recreo/ui.js";
import { format, gettext, pgettext } from "/static/recreo/words.js";
import { nameOf } from "/static/tables/player.js";
import { colourOf, moduleOn } from "./board.js";
import { AnswerForm } from "./cards.js";
import { Pawn, pawnName, Sign, shades } from "./pieces.js";
import { pawnOf } from "./players.js";

const headlines = () => ({
  pawn: [gettext("%(name)s, pick your pawn"), gettext("%(name)s is picking a pawn")],
  roll: [gettext("%(name)s, it is your turn"), gettext("It is %(name)s's turn")],
  roll_again: [gettext("%(name)s, roll again"), gettext("%(name)s rolls again")],
  buy: [gettext("%(name)s, buy this module?"), gettext("%(name)s may buy a module")],
  chance: [gettext("%(name)s, you draw a card"), gettext("%(name)s draws a card")],
  answer: [gettext("%(name)s, your question"), gettext("%(name)s is thinking")],
  choose: [gettext("%(name)s, choose an answer"), gettext("%(name)s is choosing an answer")],
  judge: [gettext("%(name)s, is that answer right?"), gettext("%(name)s is judging the answer")],
  exam_roll: [
    gettext("%(name)s, roll a 4, 5 or 6 to win"),
    gettext("%(name)s needs a 4, 5 or 6 to win"),
  ],
  return: [
    gettext("%(name)s, choose a Chance square to roll from"),
    gettext("%(name)s is choosing a Chance square"),
  ],
  over: [gettext("%(name)s earns the CFC and wins!"), gettext("%(name)s earns the CFC and wins!")],
});

// A roster's whole name would leave no room for the rest of the sentence.
const LONGEST_NAME = 22;

export function headline({ view, seats }, isMine) {
  const letters = [...nameOf(seats[view.awaited ?? view.current])];
  const isLong = letters.length > LONGEST_NAME;
  const cut = letters.slice(0, LONGEST_NAME).join("");
  // At the end of a word, and not on the likes of “de la”.
  const name = isLong ? `${cut.replace(/( \p{Ll}+)* \S*$/u, "")}…` : cut;
  return format(headlines()[view.phase][isMine ? 0 : 1], { name });
}

export function Offer({ view }) {
  const { square, modules } = view.players[view.current];
  const side = view.board.sides[colourOf(square)];
  const note = modules[colourOf(square)]
    ? gettext("a colour already held")
    : gettext("a new colour");
  return html`
    <p class="mp-offer" style=${shades(side)}>
      <span><${Sign} colour=${colourOf(square)} /></span>
      <span><b>${moduleOn(view.board, square).name}</b> · ${side.name}, ${note}</span>
    </p>`;
}

function label(table, action) {
  const { board, players, current, question, chance } = table.view;
  const worth = (text, points) =>
    question?.exam ? text : `${text} ${format("(+%(points)s)", { points })}`;
  switch (action.type) {
    case "pick_pawn":
      return html`<${Pawn} pawn=${action.pawn} /><span class="visually-hidden">${pawnName(action.pawn)}</span>`;
    case "roll":
      return gettext("Roll the die");
    case "sit_exam":
      return format(gettext("Sit the exam for %(n)s"), { n: board.amounts.exam });
    case "buy":
      return format(gettext("Buy for %(n)s"), {
        n: moduleOn(board, players[current].square).price,
      });
    case "decline":
      return gettext("No, thanks");
    case "play_card":
      if (action.target === null)
        return chance.optional ? gettext("Play the card") : pgettext("Chance card", "OK");
      return html`<${Pawn} ...${pawnOf(table, action.target)} /><span>${nameOf(table.seats[action.target])}</span>`;
    case "answer":
      return worth(pgettext("verb", "Answer"), board.amounts.unaided);
    case "ask_choices":
      return worth(gettext("Show the possible answers"), board.amounts.helped);
    case "choose":
      // Lettered, since a choice may be “A and B”.
      return (
        question && `${String.fromCharCode(65 + action.choice)}. ${question.choices[action.choice]}`
      );
    case "judge":
      return action.right ? gettext("It is right") : gettext("It is wrong");
    default:
      return html`<span class="mp-chip" style=${shades(board.sides[colourOf(action.square)])}><${Sign} colour=${colourOf(action.square)} /></span>${board.sides[colourOf(action.square)].name}`;
  }
}

// Phases whose first action is the usual one. In the others, no choice is suggested.
const HAS_USUAL = ["roll", "roll_again", "exam_roll", "buy", "chance"];

export function Choices({ table, actions, act }) {
  const { phase } = table.view;
  const typed = actions.find(({ type }) => type === "answer");
  const hasUsual = HAS_USUAL.includes(phase) && !Number.isInteger(actions[1]?.target);
  const button = (action, place) => {
    const isUsual = hasUsual && place === 0;
    const look = action.type === "sit_exam" ? "accent" : isUsual ? "primary" : "";
    return html`<button class=${look} data-action=${action.type} data-move=${isUsual || undefined}
      onClick=${() => act(action)}>${label(table, action)}</button>`;
  };
  return html`
    <div class="mp-choices" role="group" aria-labelledby="mp-headline" tabindex="-1" data-phase=${phase}
      data-move=${(!hasUsual && !typed) || undefined}>
      ${typed && html`<${AnswerForm} label=${label(table, typed)} onAnswer=${(text) => act({ ...typed, text })} />`}
      ${actions.filter((action) => action !== typed).map(button)}
    </div>`;
}
