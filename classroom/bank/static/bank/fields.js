// The fields in which a teacher writes a question. Each takes { draft, set }.
import { html, useId } from "/static/recreo/ui.js";
import { format, gettext, pgettext } from "/static/recreo/words.js";
import { NUMBER } from "./draft.js";
import { Choices, Pairs } from "./rows.js";

export function KindPicker({ draft, set }) {
  const name = useId();
  const kinds = {
    choice: pgettext("kind of question", "One choice"),
    several: pgettext("kind of question", "Several choices"),
    text: pgettext("kind of question", "Short answer"),
    number: pgettext("kind of question", "Number"),
    matching: pgettext("kind of question", "Matching"),
    ordering: pgettext("kind of question", "Ordering"),
    opinion: pgettext("kind of question", "Opinion"),
    open: pgettext("kind of question", "Open answer"),
  };
  return html`
    <fieldset class="q-kinds" aria-label=${gettext("Kind of question")}>
      ${Object.entries(kinds).map(
        ([kind, label]) => html`
          <label>
            <input type="radio" name=${name} checked=${draft.kind === kind} onChange=${() => set({ kind })} />
            <span>${label}</span>
          </label>`,
      )}
    </fieldset>`;
}

/** Edits `draft[name]`. With `rows` it has several lines. */
export function Field({ draft, set, name, label, help, ...more }) {
  const id = useId();
  return html`
    <div class="field">
      <label for=${id}>${label}</label>
      <${more.rows ? "textarea" : "input"}
        id=${id}
        name=${name}
        value=${draft[name] ?? ""}
        autocomplete="off"
        aria-describedby=${help && `${id}-help`}
        onInput=${(event) => set({ [name]: event.target.value })}
        ...${more}
      />
      ${help && html`<span id="${id}-help" class="helptext">${help}</span>`}
    </div>`;
}

export function Check({ checked, onChange, children }) {
  return html`
    <label class="check">
      <input type="checkbox" checked=${checked} onChange=${(event) => onChange(event.target.checked)} />
      ${children}
    </label>`;
}

export function AnswerFields(props) {
  const byKind = { text: Keys, number: Numeric, matching: Pairs, opinion: Opinion, open: Open };
  return html`<${byKind[props.draft.kind] ?? Choices} ...${props} />`;
}

function Keys(props) {
  return html`
    <${Field} ...${props} name="key" maxlength="200" required label=${gettext("Right answer")}
      help=${gettext("Case, accents, articles and plurals are already forgiven.")} />
    <${Field} ...${props} name="also" rows="2" label=${gettext("Other right answers, one on each line")} />`;
}

function Numeric(props) {
  return html`
    <div class="q-two">
      <${Field} ...${props} name="number" pattern=${NUMBER} required label=${gettext("Right answer")} />
      <${Field} ...${props} name="tolerance" pattern=${NUMBER} placeholder="0" label=${gettext("Tolerance (±)")} />
    </div>`;
}

function Opinion({ draft, set }) {
  const toggle = (isScale) => set({ scale: isScale ? { low: 1, high: 5 } : null });
  return html`
    <${Check} checked=${Boolean(draft.scale)} onChange=${toggle}>${gettext("Answer on a scale")}<//>
    <${draft.scale ? Scale : Choices} draft=${draft} set=${set} />`;
}

function Scale({ draft: { scale }, set }) {
  const ends = { draft: scale, set: (part) => set({ scale: { ...scale, ...part } }) };
  const usual = ["1 3", "1 4", "1 5", "1 7", "1 10", "0 10"];
  const ranges = [...new Set([...usual, `${scale.low} ${scale.high}`])].map((each) => {
    const [low, high] = each.split(" ").map(Number);
    return { low, high };
  });
  const meaning = (point) => format(gettext("What %(point)s means"), { point });
  return html`
    <select aria-label=${gettext("Scale")} onChange=${(event) => ends.set(ranges[event.target.selectedIndex])}>
      ${ranges.map(
        (range) => html`
          <option selected=${range.low === scale.low && range.high === scale.high}>
            ${format(gettext("From %(low)s to %(high)s"), range)}
          </option>`,
      )}
    </select>
    <div class="q-two">
      <${Field} ...${ends} name="low_label" maxlength="60" label=${meaning(scale.low)} />
      <${Field} ...${ends} name="high_label" maxlength="60" label=${meaning(scale.high)} />
    </div>`;
}

function Open({ draft, set }) {
  return html`
    <${Check} checked=${draft.wall} onChange=${(wall) => set({ wall })}>
      ${gettext("Show whole answers on a wall, and not as a word cloud")}
    <//>`;
}
