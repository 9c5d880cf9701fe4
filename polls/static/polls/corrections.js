// On the results: settling close answers, changing a key, and voiding a question.
import { AnswerForm } from "/static/bank/answer.js";
import { CloseAnswers } from "/static/bank/close-answers.js";
import { Question } from "/static/bank/question.js";
import { Dialog } from "/static/recreo/dialog.js";
import { toast } from "/static/recreo/notices.js";
import { once } from "/static/recreo/once.js";
import { api, send } from "/static/recreo/rest.js";
import { html, pageData, render, useState } from "/static/recreo/ui.js";
import { gettext } from "/static/recreo/words.js";

const page = pageData("corrections");

async function thenReload(sending) {
  const { ok, data } = await sending;
  if (ok) location.reload();
  else toast(data.detail);
}

function Corrections({ number, order, isVoid, anonymous, scored, shown, solution, close }) {
  const [isChanging, setChanging] = useState(false);
  const path = `${page.api}questions/${number}/`;
  const correct = (body) => thenReload(once(path, () => send("PATCH", path, body)));
  const which = html`<span class="visually-hidden"> (${order})</span>`;
  // More than one choice may turn out to be right.
  const asked = { ...shown, kind: shown.kind === "choice" ? "several" : shown.kind };
  return html`
    <${CloseAnswers} groups=${close} onSettle=${(text, right) => thenReload(api(`${path}settle/`, { text, right }))} />
    <div class="row">
      ${scored && html`<button class="small" onClick=${() => setChanging(true)}>${gettext("Change the key")}${which}</button>`}
      ${
        !anonymous &&
        html`<button class="small" onClick=${() => correct({ void: !isVoid })}>
          ${isVoid ? gettext("Count it again") : gettext("Void it")}${which}
        </button>`
      }
    </div>
    ${
      isChanging &&
      html`<${Dialog} title=${gettext("Change the key")} onClose=${() => setChanging(false)}>
        <${Question} shown=${shown} />
        <${AnswerForm} shown=${asked} saved=${solution} label=${gettext("Save the key")} onReply=${(key) => correct({ key })} />
        <p class="muted small">${gettext("This poll's marks follow at once. The bank's question stays as it is.")}</p>
      <//>`
    }`;
}

for (const question of page.questions) {
  const place = document.querySelector(`#question-${question.number} .corrections`);
  render(html`<${Corrections} ...${question} />`, place);
}
