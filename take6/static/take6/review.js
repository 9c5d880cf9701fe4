// After the game: the player's costliest pick, beside what the strong bot would have played.
import { api } from "/static/recreo/rest.js";
import { classes, html, useEffect, useState } from "/static/recreo/ui.js";
import { format, gettext, number } from "/static/recreo/words.js";
import { bullsText, Card, Rows } from "./cards.js";

export function Review({ tableId, bulls }) {
  const [reply, setReply] = useState(null);
  const load = () => api(`take6/${tableId}/review/`).then(setReply);
  useEffect(() => void load(), [tableId]);
  if (!reply) return null;
  const pick = reply.data.costliest;
  return html`
    <section class="card stack t6-review">
      <h2>${gettext("Your costliest pick")}</h2>
      ${!reply.ok && html`<p class="notice danger">${reply.data.detail}</p><button onClick=${load}>${gettext("Try again")}</button>`}
      ${reply.ok && !pick && html`<p>${gettext("None: no card that you chose took a bull.")}</p>`}
      ${pick && html`<${Lesson} pick=${pick} bulls=${bulls} />`}
    </section>`;
}

function Lesson({ pick, bulls }) {
  const played = format(
    gettext("In round %(round)s, turn %(turn)s, you played %(card)s and took %(bulls)s."),
    {
      ...pick,
      bulls: bullsText(pick.bulls),
    },
  );
  const advice =
    pick.strong_card === pick.card
      ? gettext("The strong bot would have played the same card.")
      : format(
          gettext("The strong bot would have played %(card)s, and taken %(bulls)s in that turn."),
          {
            card: pick.strong_card,
            bulls: bullsText(pick.strong_bulls),
          },
        );
  return html`
    <p>${played} <b>${advice}</b></p>
    <div class="felt"><${Rows} rows=${pick.rows} bulls=${bulls} /></div>
    <p class="muted small">${gettext("Bulls to expect from each of your cards, to the end of the round. The bot also weighs what the others would take.")}</p>
    <ul class="plain t6-outlooks">
      ${pick.hand.map((outlook) => html`<${Outlook} outlook=${outlook} pick=${pick} bulls=${bulls} />`)}
    </ul>`;
}

function Outlook({ outlook, pick, bulls }) {
  const { card } = outlook;
  const worst = Math.max(1, ...pick.hand.map((each) => each.bulls));
  const [own, advised] = [card === pick.card, card === pick.strong_card];
  return html`
    <li class=${classes({ own, advised })}>
      <${Card} card=${card} bulls=${bulls} /><span class="visually-hidden">${card}: </span>
      <span class="t6-bar" style=${{ "--share": outlook.bulls / worst }} />
      <span class="number">${number(outlook.bulls, { minimumFractionDigits: 1 })}</span>
      ${own && html`<span class="badge danger">${gettext("Your pick")}</span>`}
      ${advised && html`<span class="badge success">${gettext("Bot's pick")}</span>`}
    </li>`;
}
