// A control for each way of answering. Each takes { shown, reply, onChange }, and none is dragged.
import { announce } from "/static/recreo/notices.js";
import { classes, html, useLayoutEffect, useRef } from "/static/recreo/ui.js";
import { format, gettext } from "/static/recreo/words.js";
import { letter, Words } from "./question.js";

const UNMATCHED = -1;
const LONGEST = { text: 200, number: 200, open: 500 };
// A phone's own list cuts off what is longer, and draws no maths or code.
const FITS_A_LIST = 40;

export function PickOne({ shown, reply, onChange }) {
  const { scale } = shown;
  const buttons = shown.choices.map(
    (choice, place) => html`
      <button
        type="button"
        class="q-choice"
        aria-pressed=${reply.picks.includes(place)}
        onClick=${() => onChange({ picks: [place] })}
      >
        ${!scale && html`<span class="q-mark">${letter(place)}</span>`}
        <${Words} of=${choice} />
      </button>`,
  );
  if (!scale) return buttons;
  const end = (point, words) => html`<span>${words && `${point} = ${words}`}</span>`;
  return html`
    <div class="q-scale">${buttons}</div>
    <p class="spread muted">${end(scale.low, scale.low_label)}${end(scale.high, scale.high_label)}</p>`;
}

function toggled(picks, place) {
  return picks.includes(place) ? picks.filter((pick) => pick !== place) : [...picks, place];
}

export function Several({ shown, reply, onChange }) {
  return html`
    <p class="muted">${gettext("Tick all that are right.")}</p>
    ${shown.choices.map(
      (choice, place) => html`
        <label class=${classes("q-choice", { ticked: reply.picks.includes(place) })}>
          <span class="q-mark">${letter(place)}</span>
          <${Words} of=${choice} />
          <input
            type="checkbox"
            checked=${reply.picks.includes(place)}
            onChange=${() => onChange({ picks: toggled(reply.picks, place) })}
          />
        </label>`,
    )}`;
}

export function Typed({ shown, reply, onChange, onLeave }) {
  const common = {
    value: reply.text,
    maxlength: LONGEST[shown.kind],
    onInput: (event) => onChange({ text: event.target.value }),
    onBlur: onLeave || undefined,
    autocomplete: "off",
  };
  if (shown.wall) {
    return html`<label class="field">${gettext("Your answer")}<textarea rows="3" ...${common} /></label>`;
  }
  const isNumber = shown.kind === "number";
  const field = html`
    <label class="field">
      ${isNumber ? gettext("Your answer: only a number") : gettext("Your answer")}
      <input
        ...${common}
        inputmode=${isNumber ? "decimal" : "text"}
        enterkeyhint="send"
        autocapitalize="none"
        spellcheck=${shown.kind === "open"}
      />
    </label>`;
  // An iPhone's keypad for numbers has no minus.
  const negate = () => onChange({ text: `-${reply.text}`.replace(/^--/, "") });
  const sign = html`
    <button type="button" class="icon" aria-label=${gettext("Change the sign")} onClick=${negate}>±</button>`;
  return html`<div class="q-typed">${field}${isNumber && sign}</div>`;
}

export function Matching({ shown, reply, onChange }) {
  const picks = shown.prompts.map((_, place) => reply.picks[place] ?? UNMATCHED);
  const isListed = shown.choices.some((each) => each.html || each.text.length > FITS_A_LIST);
  const match = (place, pick) =>
    onChange({ picks: picks.map((old, each) => (each === place ? pick : old)) });
  return html`
    ${
      isListed &&
      shown.choices.map(
        (choice, place) => html`
          <div class="q-listed"><span class="q-mark">${letter(place)}</span><${Words} of=${choice} /></div>`,
      )
    }
    ${shown.prompts.map(
      (prompt, place) => html`
        <label class="q-pair">
          <${Words} of=${prompt} />
          <select value=${picks[place]} onChange=${(event) => match(place, Number(event.target.value))}>
            <option value=${UNMATCHED}>${gettext("Choose…")}</option>
            ${shown.choices.map(
              ({ text }, pick) =>
                html`<option value=${pick}>${isListed ? `${letter(pick)}. ${text}` : text}</option>`,
            )}
          </select>
        </label>`,
    )}`;
}

/** Each tap sends an item up to the next free place, or takes it back. */
export function Ordering({ shown, reply, onChange }) {
  const tapped = useRef(null);
  // A button that is moved loses the keyboard.
  useLayoutEffect(() => {
    tapped.current?.focus({ preventScroll: true });
    tapped.current = null;
  });
  function tap(event, place) {
    // The second half of a double tap would land on whatever has taken the item's row.
    if (event.detail > 1) return;
    const picks = toggled(reply.picks, place);
    tapped.current = event.currentTarget;
    onChange({ picks });
    const said = { item: shown.choices[place].text, place: picks.length };
    if (picks.includes(place)) announce(format(gettext("%(item)s is number %(place)s."), said));
  }
  const waiting = [...shown.choices.keys()].filter((place) => !reply.picks.includes(place));
  return html`
    <p class="muted">${gettext("Tap them in order. Tap one again to take it back.")}</p>
    ${[...reply.picks, ...waiting].map(
      (place, row) => html`
        <button
          key=${place}
          type="button"
          class="q-choice"
          aria-pressed=${row < reply.picks.length}
          onClick=${(event) => tap(event, place)}
        >
          <span class="q-mark">${row < reply.picks.length && row + 1}</span>
          <${Words} of=${shown.choices[place]} />
        </button>`,
    )}`;
}
