// What a phone will show of the question that is being written. The server draws its words.
import { send } from "/static/recreo/rest.js";
import { html, useEffect, useState } from "/static/recreo/ui.js";
import { gettext } from "/static/recreo/words.js";
import { AnswerForm } from "./answer.js";
import { Check } from "./fields.js";
import { Revealed } from "./key.js";
import { Question } from "./question.js";

const TYPING_PAUSE_MS = 300;

export function usePreview(bank, content) {
  const [preview, setPreview] = useState(null);
  useEffect(() => {
    let isCurrent = true;
    const pause = setTimeout(async () => {
      const { ok, data } = await send("POST", `${bank}preview/`, content);
      if (isCurrent) setPreview((old) => (ok ? data : { ...old, problem: data.detail }));
    }, TYPING_PAUSE_MS);
    return () => {
      isCurrent = false;
      clearTimeout(pause);
    };
  }, [JSON.stringify(content)]);
  return preview;
}

export function PhonePreview({ preview }) {
  const [isRevealed, setRevealed] = useState(false);
  const { shown, key, problem } = preview ?? {};
  return html`
    <aside class="stack tight" aria-label=${gettext("On a phone")}>
      <div class="spread">
        <h3>${gettext("On a phone")}</h3>
        <${Check} checked=${isRevealed} onChange=${setRevealed}>${gettext("Show the answer")}<//>
      </div>
      <div class="bank-phone stack" tabindex="0">
        ${shown && html`<${Question} shown=${shown} />`}
        ${shown && html`<${Answers} shown=${shown} solution=${isRevealed && key} />`}
        ${problem && html`<p class="muted center">${problem}</p>`}
      </div>
    </aside>`;
}

function Answers({ shown, solution }) {
  if (solution) return html`<${Revealed} shown=${shown} solution=${solution} />`;
  const isTyped = ["text", "number", "open"].includes(shown.kind);
  if (!isTyped && !shown.choices) return null;
  const shape = JSON.stringify([shown.kind, shown.choices, shown.prompts]);
  return html`<${AnswerForm} key=${shape} shown=${shown} onReply=${() => {}} />`;
}
