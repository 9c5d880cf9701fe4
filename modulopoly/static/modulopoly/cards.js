// The Chance and Question cards, and the answer to the last question.
import { classes, html, useState } from "/static/recreo/ui.js";
import { format, gettext, pgettext } from "/static/recreo/words.js";
import { nameOf } from "/static/tables/player.js";

const LONGEST_ANSWER = 200;

/** French sets a space before some signs, where a line must not break. Nor should it in a sum. */
const unbroken = (text) =>
  text.replace(/ (?=[?!:;»%=+−×])/g, "\u00a0").replace(/([«=+−×]) /g, "$1\u00a0");

export function ChanceCard({ view }) {
  const kind = view.chance.optional ? gettext("Your choice") : gettext("A duty");
  return html`
    <article class="mp-card chance">
      <header><b>${pgettext("Modulopoly", "Chance")}</b><span>${kind}</span></header>
      <p lang=${view.language}>${unbroken(view.chance.text)} <strong>${view.chance_rule}</strong></p>
    </article>`;
}

export function QuestionCard({ table: { view, seats }, withChoices }) {
  const card = view.question;
  if (!card) return html`<p class="notice">${gettext("This question's topic is closed.")}</p>`;
  const reader = format(gettext("Read by %(name)s"), { name: nameOf(seats[card.reader]) });
  return html`
    <article class=${classes("mp-card question", { long: card.text.length > 220 })}>
      <header><b>${card.exam ? gettext("The exam") : gettext("Question")}</b><span>${reader}</span></header>
      <p lang=${view.language}>${unbroken(card.text)}</p>
      ${withChoices && card.choices && html`<ol lang=${view.language}>${card.choices.map((choice) => html`<li>${choice}</li>`)}</ol>`}
      ${
        card.given &&
        html`<dl>
          <dt>${gettext("Answer given")}</dt><dd>${card.given}</dd>
          ${card.answer && html`<dt>${gettext("On the card")}</dt><dd lang=${view.language}>${card.answer}</dd>`}
        </dl>`
      }
    </article>`;
}

export function Verdict({ table: { view, seats } }) {
  const { text, seat, given, answer, right, earned } = view.verdict;
  const values = { name: nameOf(seats[seat]), given, n: earned };
  const won = earned
    ? gettext("%(name)s answers right and earns %(n)s.")
    : gettext("%(name)s answers right.");
  const lost = given
    ? gettext("%(name)s said “%(given)s”: wrong.")
    : gettext("%(name)s gave no answer.");
  const failed = view.events.findLast(({ kind }) => ["right", "wrong", "fails"].includes(kind));
  if (right && failed?.kind === "fails") {
    const message = gettext("%(name)s answered right, but rolled a %(die)s, and fails the exam.");
    return html`
      <article class="mp-verdict notice danger">
        <b><span aria-hidden="true">✗ </span>${format(message, { ...values, die: view.die })}</b>
      </article>`;
  }
  return html`
    <article class=${classes("mp-verdict notice", right ? "success" : "danger")}>
      <b><span aria-hidden="true">${right ? "✓" : "✗"} </span>${format(right ? won : lost, values)}</b>
      <p lang=${view.language}>${text}</p>
      <strong>${format(gettext("The right answer: %(answer)s."), { answer })}</strong>
    </article>`;
}

export function AnswerForm({ label, onAnswer }) {
  const [text, setText] = useState("");
  const submit = (event) => {
    event.preventDefault();
    onAnswer(text);
  };
  // On a touch screen, the keyboard would cover the question before it is read.
  const hasKeyboard = matchMedia("(pointer: fine)").matches;
  return html`
    <form class="mp-answer" onSubmit=${submit}>
      <input value=${text} onInput=${(event) => setText(event.target.value)} required
        maxlength=${LONGEST_ANSWER} aria-label=${gettext("Your answer")} placeholder=${gettext("Your answer")}
        autocomplete="off" autocapitalize="none" enterkeyhint="send" data-move=${hasKeyboard || undefined} />
      <button class="primary">${label}</button>
    </form>`;
}
