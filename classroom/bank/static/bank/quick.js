// A question made up on the spot. Pages link question.css and writing.css.
import { html, useState } from "/static/recreo/ui.js";
import { gettext } from "/static/recreo/words.js";
import { contentOf, draftOf } from "./draft.js";
import { AnswerFields, Field, KindPicker } from "./fields.js";
import { letter } from "./question.js";

/**
 * Calls `onAsk(content)`, which the server must check. The form stays as it is, in case that is
 * refused. Choices with none marked right are an opinion, and empty ones are A, B, C and D.
 */
export function QuickQuestion({ onAsk, label, children }) {
  const [draft, setDraft] = useState(() => draftOf({ kind: "choice" }));
  const props = { draft, set: (part) => setDraft((old) => ({ ...old, ...part })) };
  function submit(event) {
    event.preventDefault();
    const content = contentOf(draft);
    if (
      ["choice", "several", "opinion"].includes(draft.kind) &&
      draft.choices.every((c) => !c.text)
    ) {
      content.choices = draft.choices.map((choice, place) => ({ ...choice, text: letter(place) }));
      content.shuffle = false;
    }
    if (draft.kind === "choice" && !draft.choices.some((c) => c.right)) content.kind = "opinion";
    onAsk(content);
  }
  return html`
    <form class="stack" onSubmit=${submit}>
      <${KindPicker} ...${props} />
      <${Field} ...${props} name="text" rows="2" maxlength="1000" required autofocus label=${gettext("Question")} />
      <${AnswerFields} ...${props} />
      ${
        draft.kind === "choice" &&
        html`<p class="helptext">
          ${gettext("Mark none, and it is not scored. Leave them empty, and phones show only the letters.")}
        </p>`
      }
      ${children}
      <button class="primary big">${label ?? gettext("Ask it")}</button>
    </form>`;
}
