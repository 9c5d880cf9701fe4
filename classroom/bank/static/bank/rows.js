// The lists of a question that is being written: its choices, its items or its pairs.
import { html, useId, useLayoutEffect, useRef } from "/static/recreo/ui.js";
import { format, gettext } from "/static/recreo/words.js";
import { letter } from "./question.js";

const MOST_ROWS = 26;

/** Enter goes on to the next box, or makes one. Shift and Enter is a new line, as for code. */
function Rows({ legend, rows, blank, onChange, draw, children }) {
  const list = useRef();
  const wanted = useRef(null);
  const boxes = () => [...list.current.querySelectorAll("textarea")];
  useLayoutEffect(() => {
    boxes()[wanted.current]?.focus();
    wanted.current = null;
  });
  function add() {
    wanted.current = boxes().length;
    if (rows.length < MOST_ROWS) onChange([...rows, blank]);
  }
  function goOn(event) {
    const isPlainEnter =
      event.key === "Enter" && !(event.shiftKey || event.ctrlKey || event.metaKey);
    if (!isPlainEnter || event.isComposing || !event.target.matches("textarea")) return;
    event.preventDefault();
    const next = boxes()[boxes().indexOf(event.target) + 1];
    if (next) next.focus();
    else add();
  }
  const edit = (place) => (part) =>
    onChange(rows.map((row, each) => (each === place ? { ...row, ...part } : row)));
  return html`
    <fieldset ref=${list} class="q-rows" onKeyDown=${goOn}>
      <legend>${legend}</legend>
      ${rows.map(
        (row, place) => html`
          <div class="q-edited">
            ${draw(row, place, edit(place))}
            <button
              type="button"
              class="quiet icon"
              aria-label=${format(gettext("Remove line %(number)s"), { number: place + 1 })}
              disabled=${rows.length <= 2}
              onClick=${() => onChange(rows.filter((_, each) => each !== place))}
            >✕</button>
          </div>`,
      )}
      <div class="row">
        <button type="button" class="small" disabled=${rows.length >= MOST_ROWS} onClick=${add}>
          ${gettext("Add a line")}
        </button>
        ${children}
      </div>
    </fieldset>`;
}

function Box({ label, value, onInput }) {
  return html`
    <textarea
      rows=${Math.min(6, Math.max(value.split("\n").length, Math.ceil(value.length / 45)))}
      maxlength="500"
      aria-label=${label}
      placeholder=${label}
      value=${value}
      onInput=${(event) => onInput(event.target.value)}
    />`;
}

export function Choices({ draft: { kind, choices }, set }) {
  const name = useId();
  const hasKey = kind === "choice" || kind === "several";
  // An imported `choice` may have several right ones, of which a student picks any.
  const isRadio = kind === "choice" && choices.filter((choice) => choice.right).length < 2;
  const legend = {
    choice: gettext("Choices: mark the right one"),
    several: gettext("Choices: tick the right ones"),
    ordering: gettext("Items, in the right order"),
    opinion: gettext("Choices"),
  }[kind];
  const mark = (place, right) =>
    set({
      choices: choices.map((choice, each) => ({
        ...choice,
        right: each === place ? right : !isRadio && Boolean(choice.right),
      })),
    });
  function draw(choice, place, edit) {
    const called = { letter: letter(place), number: place + 1 };
    const label = kind === "ordering" ? gettext("Item %(number)s") : gettext("Choice %(letter)s");
    const key = html`
      <input
        type=${isRadio ? "radio" : "checkbox"}
        name=${name}
        aria-label=${format(gettext("%(letter)s is right"), called)}
        checked=${Boolean(choice.right)}
        onChange=${(event) => mark(place, event.target.checked)}
      />`;
    return html`
      ${hasKey && key}
      <${Box} label=${format(label, called)} value=${choice.text} onInput=${(text) => edit({ text })} />`;
  }
  const trueOrFalse = () =>
    set({ choices: [{ text: gettext("True") }, { text: gettext("False") }], shuffle: false });
  return html`
    <${Rows} legend=${legend} rows=${choices} blank=${{ text: "" }} draw=${draw}
      onChange=${(rows) => set({ choices: rows })}>
      ${
        kind === "choice" &&
        choices.every((choice) => !choice.text) &&
        html`<button type="button" class="small" onClick=${trueOrFalse}>${gettext("True or false")}</button>`
      }
    <//>`;
}

export function Pairs({ draft, set }) {
  const draw = (pair, place, edit) => html`
    <${Box} label=${format(gettext("Item %(number)s"), { number: place + 1 })} value=${pair.prompt}
      onInput=${(prompt) => edit({ prompt })} />
    <${Box} label=${format(gettext("Match %(number)s"), { number: place + 1 })} value=${pair.match}
      onInput=${(match) => edit({ match })} />`;
  return html`
    <${Rows} legend=${gettext("Pairs")} rows=${draft.pairs} blank=${{ prompt: "", match: "" }}
      draw=${draw} onChange=${(pairs) => set({ pairs })}>
      <span class="helptext">${gettext("A match with no item is a decoy.")}</span>
    <//>`;
}
