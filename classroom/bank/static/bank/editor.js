// The page on which a question is written, beside what a phone will show.
import { toast } from "/static/recreo/notices.js";
import { api, send } from "/static/recreo/rest.js";
import { html, pageData, render, useEffect, useRef, useState } from "/static/recreo/ui.js";
import { gettext } from "/static/recreo/words.js";
import { contentOf, draftOf } from "./draft.js";
import { AnswerFields, Check, Field, KindPicker } from "./fields.js";
import { PictureField, usePictureUpload } from "./picture-field.js";
import { PhonePreview, usePreview } from "./preview.js";
import { letter } from "./question.js";

const page = pageData("question");
const bank = `courses/${page.course}/questions/`;

function Editor() {
  const [draft, setDraft] = useState(() => draftOf(page.content));
  const [filing, setFiling] = useState({ topic: page.topic });
  const [problem, setProblem] = useState("");
  const form = useRef();
  const isUnsaved = useRef(false);
  const set = (part) => {
    isUnsaved.current = true;
    setProblem("");
    setDraft((old) => ({ ...old, ...part }));
  };
  const props = { draft, set };
  const preview = usePreview(bank, contentOf(draft));
  const upload = usePictureUpload(bank, props);

  useEffect(() => {
    form.current.elements.text.focus({ preventScroll: true });
    addEventListener("beforeunload", (event) => isUnsaved.current && event.preventDefault());
  }, []);

  async function save(event) {
    event.preventDefault();
    const isAnotherWanted = event.submitter?.name === "another";
    const body = { ...filing, content: contentOf(draft) };
    const { ok, data } = await (page.id
      ? send("PATCH", `${bank}${page.id}/`, body)
      : api(`${bank}new/`, body));
    if (!ok) return setProblem(data.detail);
    isUnsaved.current = false;
    if (!isAnotherWanted) {
      // It cannot be saved again while the list loads, nor by going back to it.
      form.current.inert = true;
      return location.replace(`${page.list}?saved=${data.id}#question-${data.id}`);
    }
    toast(gettext("The question has been saved."), "success");
    setDraft(draftOf({ kind: draft.kind }));
    form.current.elements.text.focus();
  }
  function saveByKeys(event) {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.current.requestSubmit();
  }

  return html`
    <form ref=${form} class="card stack" onSubmit=${save} onKeyDown=${saveByKeys} onPaste=${upload.onPaste}>
      <${KindPicker} ...${props} />
      <${Field} ...${props} name="text" required maxlength="4000"
        rows=${Math.min(14, Math.max(2, draft.text.split("\n").length))}
        label=${gettext("Question")}
        help=${gettext("You can use **bold**, $x^2$ for maths and `code`, and paste a picture.")} />
      <${PictureField} ...${props} upload=${upload} />
      <${AnswerFields} ...${props} />
      <${More} ...${props} refersToOthers=${preview?.refers_to_others} />
      <${Field} draft=${filing} set=${setFiling} name="topic" list="topics" maxlength="200"
        label=${gettext("Topic")} help=${gettext("Pick one, or type a new name or number.")} />
      <datalist id="topics">${page.topics.map((name) => html`<option value=${name} />`)}</datalist>
      ${problem && html`<p class="notice error" role="alert">${problem}</p>`}
      <div class="row">
        <button class="primary" disabled=${upload.isBusy}>${gettext("Save")}</button>
        ${!page.id && html`<button name="another" disabled=${upload.isBusy}>${gettext("Save and add another")}</button>`}
        <a class="button quiet" href=${page.list}>${gettext("Cancel")}</a>
      </div>
    </form>
    <${PhonePreview} preview=${preview} />`;
}

function More({ draft, set, refersToOthers }) {
  const [isOpen] = useState(Boolean(draft.explanation || draft.wrong));
  const shuffling = refersToOthers
    ? html`<p class="helptext">${gettext("A choice refers to the others, so they keep their order.")}</p>`
    : html`
      <${Check} checked=${draft.shuffle} onChange=${(shuffle) => set({ shuffle })}>
        ${gettext("Shuffle the order")}
      <//>`;
  return html`
    <details open=${isOpen}>
      <summary>${gettext("Explanation and options")}</summary>
      <div class="stack">
        <${Field} draft=${draft} set=${set} name="explanation" rows="3" maxlength="4000"
          label=${gettext("Explanation")} help=${gettext("Students see it with the right answer.")} />
        ${["choice", "several", "matching"].includes(draft.kind) && shuffling}
        ${draft.kind === "choice" && html`<${Shares} draft=${draft} set=${set} />`}
        ${
          draft.kind === "text" &&
          html`<${Field} draft=${draft} set=${set} name="wrong" rows="2"
            label=${gettext("Answers that look close but are wrong, one on each line")} />`
        }
      </div>
    </details>`;
}

function Shares({ draft: { choices }, set }) {
  function give(choice, percent) {
    const share = Number(percent) ? String(Number(`${percent}e-2`)) : null;
    set({ choices: choices.map((each) => (each === choice ? { ...each, share } : each)) });
  }
  const field = (choice, place) => html`
    <label class="field" key=${`${place} ${choices.length}`}>
      ${letter(place)}
      <input type="number" min="0" max="99.99" step="any" placeholder="0"
        defaultValue=${choice.share ? Number(`${choice.share}e2`) : ""}
        onInput=${(event) => give(choice, event.target.value)} />
    </label>`;
  return html`
    <fieldset>
      <legend>${gettext("Partial credit for other choices, in per cent")}</legend>
      <div class="grid bank-shares">
        ${choices.map((choice, place) => choice.text && !choice.right && field(choice, place))}
      </div>
    </fieldset>`;
}

render(html`<${Editor} />`, document.getElementById("editor"));
