// One of the bank's questions. The page around it is the server's, so an answer reloads it.
import { AnswerForm } from "/static/bank/answer.js";
import { Revealed } from "/static/bank/key.js";
import { Question } from "/static/bank/question.js";
import { toast } from "/static/recreo/notices.js";
import { api } from "/static/recreo/rest.js";
import { html, pageData, render } from "/static/recreo/ui.js";
import { gettext } from "/static/recreo/words.js";

const { question, key, reply, score, api: address } = pageData("asked");

async function send(said) {
  const { ok, data } = await api(address, said);
  if (ok || data.code === "question_passed") location.reload();
  else toast(data.detail);
}

render(
  html`
    <${Question} shown=${question} />
    ${
      key
        ? html`<${Revealed} shown=${question} solution=${key} reply=${reply} score=${reply ? score : undefined} />`
        : html`<${AnswerForm} shown=${question} onReply=${send} label=${gettext("Check it")} />
            <button class="quiet" onClick=${() => send({ give_up: true })}>${gettext("I don't know")}</button>`
    }`,
  document.getElementById("drill"),
);
