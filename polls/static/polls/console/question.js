// The question that is being asked, with its key and its answers as they come.
import { CloseAnswers } from "/static/bank/close-answers.js";
import { Explanation } from "/static/bank/key.js";
import { Question } from "/static/bank/question.js";
import { hint, Press } from "/static/hall/keys.js";
import { page } from "/static/hall/live.js";
import { toast } from "/static/recreo/notices.js";
import { api } from "/static/recreo/rest.js";
import { html, useState } from "/static/recreo/ui.js";
import { format, gettext } from "/static/recreo/words.js";
import { Spread } from "../spread.js";

async function settle(number, text, right) {
  const { ok, data } = await api(`${page.api}questions/${number}/settle/`, { text, right });
  if (!ok) toast(data.detail);
}

export function Current({ view, scene, act }) {
  const { question, key: solution, spreads } = view;
  // The class may see a console that was opened from the projector.
  const [isCovered, setCovered] = useState(location.hash === "#covered");
  const isFreeText = ["text", "open"].includes(question.kind);
  return html`
    <section class="card stack current" aria-label=${gettext("Question")}>
      <div class="spread">
        <${Question} shown=${question} />
        <button class="quiet small" data-key="h" aria-keyshortcuts="h" onClick=${() => setCovered(!isCovered)}>
          ${isCovered ? gettext("Show the answers here") : gettext("Hide the answers here")}${hint("h")}
        </button>
      </div>
      ${!spreads.length && html`<p class="notice">${gettext("This question is anonymous, so its answers appear only once it is closed.")}</p>`}
      ${
        !isCovered &&
        spreads.length > 0 &&
        html`
          ${question.kind !== "open" && html`<${Spread} ...${{ question, solution, spreads }} />`}
          ${page.results && html`<${CloseAnswers} groups=${view.close} onSettle=${(...said) => settle(view.number, ...said)} />`}
          ${isFreeText && html`<${Moderation} ...${{ view, scene, act }} />`}
          <${Explanation} solution=${solution} />`
      }
    </section>`;
}

function Moderation({ view, act }) {
  const texts = [
    ...new Map(view.spreads.flatMap((spread) => spread.texts).map((t) => [t.id, t])).values(),
  ];
  // Only those that the teacher has had before their eyes.
  const waiting = texts.map(({ id }) => id).filter((id) => !(id in view.let_through));
  const all = waiting.length > 0 && { type: "let_through", ids: waiting };
  return html`
    <section class="stack tight moderation">
      <div class="spread">
        <h2>${gettext("For the projector")}</h2>
        <${Press} class="accent" hotkey="l" action=${all} act=${act}>
          ${format(gettext("Let these through (%(n)s)"), { n: waiting.length })}
        <//>
      </div>
      <p class="muted small">${gettext("Typed answers reach the projector only if you let them through, once the question is closed.")}</p>
      <ul class="plain">
        ${texts.map(({ id, text, count }) => {
          const word = view.let_through[id];
          const button = (type, label) => html`
            <${Press} class="small" action=${{ type, ids: [id] }} act=${act}>${label}<span class="visually-hidden">: ${text}</span><//>`;
          return html`
            <li key=${id} class=${{ true: "through", false: "held" }[word]}>
              <span>${word && "✓ "}${text} ${count > 1 && html`<span class="badge">× ${count}</span>`}</span>
              ${word !== true && button("let_through", gettext("Let through"))}
              ${word !== false && button("hold_back", gettext("Hold back"))}
            </li>`;
        })}
      </ul>
    </section>`;
}
