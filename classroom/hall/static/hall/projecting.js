// Getting the class's view onto the big screen, and seeing it from the console.
import { Dialog } from "/static/recreo/dialog.js";
import { html, useState } from "/static/recreo/ui.js";
import { gettext } from "/static/recreo/words.js";
import { isLocal, Qr } from "./invitation.js";
import { page } from "./live.js";

/** `keeps` says what one screen keeps from the class, and `shows` what the console adds. */
export function ProjectorChoice(words) {
  const [isMirrored, setMirrored] = useState(false);
  return html`
    <div class="row">
      <a class="button" href=${page.projector} target="projector">${gettext("Open the projector's window")}</a>
      <button class="quiet" onClick=${() => setMirrored(true)}>${gettext("The class can see my screen")}</button>
    </div>
    ${isMirrored && html`<${OneScreen} ...${words} onClose=${() => setMirrored(false)} />`}`;
}

function OneScreen({ keeps, shows, onClose }) {
  return html`
    <${Dialog} title=${gettext("Play with one screen")} onClose=${onClose}>
      <p>${keeps}</p>
      <a class="button primary" href="${page.projector}#controls">${gettext("Show it on this screen")}</a>
      ${
        !isLocal(page.ownPhone.url) &&
        html`<div class="own-phone">
          <${Qr} rows=${page.ownPhone.qr} label=${gettext("QR code of this console")} />
          <p>
            ${shows}${" "}
            ${page.allowOwnPhone && html`<a href=${page.allowOwnPhone} target="_blank">${gettext("You have to allow signing in from other devices.")}</a>`}
          </p>
        </div>`
      }
    <//>`;
}

/** Left out on a phone, where it would only push the buttons away. */
export function Miniature() {
  const [hasRoom] = useState(() => matchMedia("(min-width: 56rem)").matches);
  if (!hasRoom) return null;
  const title = gettext("What the class sees");
  return html`
    <figure class="miniature">
      <iframe src="${page.projector}#miniature" title=${title} inert />
      <figcaption class="muted small">${title}</figcaption>
    </figure>`;
}
