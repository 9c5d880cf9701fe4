// The close answers to a typed question, for the teacher to settle.
import { html } from "/static/recreo/ui.js";
import { format, gettext } from "/static/recreo/words.js";

/** `groups` are the server's `[text, times]`. A tap calls `onSettle(text, isRight)`. */
export function CloseAnswers({ groups, onSettle }) {
  if (!groups?.length) return null;
  const named = (message, text) => format(message, { text });
  return html`
    <section class="stack tight">
      <h3>${gettext("Close answers")}</h3>
      <p class="muted small">${gettext("They score nothing unless you accept them. The question remembers.")}</p>
      ${groups.map(
        ([text, times]) => html`
          <div key=${text} class="spread">
            <span class="q-words"><b>${text}</b> <span class="badge">× ${times}</span></span>
            <span class="row">
              <button
                class="success small"
                aria-label=${named(gettext("Accept “%(text)s”"), text)}
                onClick=${() => onSettle(text, true)}
              >${gettext("Accept")}</button>
              <button
                class="small"
                aria-label=${named(gettext("Turn down “%(text)s”"), text)}
                onClick=${() => onSettle(text, false)}
              >${gettext("Turn down")}</button>
            </span>
          </div>`,
      )}
    </section>`;
}
