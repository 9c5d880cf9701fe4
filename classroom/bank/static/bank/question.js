// Draws what the server lets a screen see of a question. Pages link question.css.
import { html } from "/static/recreo/ui.js";
import { gettext } from "/static/recreo/words.js";

/** A question's, a choice's or an explanation's words. The server has sanitised their HTML. */
export function Words({ of }) {
  return of.html
    ? html`<div class="q-words" dangerouslySetInnerHTML=${{ __html: of.html }} />`
    : html`<div class="q-words q-plain">${of.text}</div>`;
}

export function letter(place) {
  return String.fromCharCode(65 + place);
}

/** `large` is for a projector. A phone gets the large picture when its own is tapped. */
export function Question({ shown, large }) {
  return html`
    <div class="q-question">
      <${Words} of=${shown} />
      ${shown.picture && html`<${Picture} figure=${shown.picture} large=${large} />`}
    </div>`;
}

export function Picture({ figure, large }) {
  const address = (size) => `/pictures/${figure.key}/${size}.webp`;
  const image = html`
    <img
      class="q-picture"
      src=${address(large ? "large" : "small")}
      width=${figure.width}
      height=${figure.height}
      alt=${figure.description || gettext("The question's picture")}
    />`;
  return large ? image : html`<a href=${address("large")} target="_blank">${image}</a>`;
}
