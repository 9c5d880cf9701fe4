// The teacher's own screen.
import { classes, html, useEffect, useRef } from "/static/recreo/ui.js";
import { format, gettext } from "/static/recreo/words.js";
import { Pause, Resume } from "./controls.js";
import { Door } from "./door.js";
import { addressOf, Code, isLocal, useInvitation } from "./invitation.js";
import { useKeys } from "./keys.js";
import { page } from "./live.js";
import { Miniature } from "./projecting.js";

/** `children` come under the header, and `aside` beside them, under the projector's miniature. */
export function ConsoleFrame({ live, where, figures, undo, end, aside, children }) {
  const [keysAreOn, setKeysOn] = useKeys();
  return html`
    <div class=${classes("console", { keyless: !keysAreOn })}>
      <header>
        <a class="title" href=${page.home}>${page.title}${where ? ` · ${where}` : ""}</a>
        ${figures}
        <div class="row">
          ${undo}
          <${Pause} ...${live} />
          <a class="button" href=${page.projector} target="projector">${gettext("Projector")}</a>
          ${end}
        </div>
      </header>
      <main class="stack">
        ${page.rehearsal ? html`<${Rehearsal} />` : html`<${Door} socket=${live.socket} />`}
        ${children}
      </main>
      <aside class="stack">
        <${Miniature} />
        ${aside}
        <label class="check small muted">
          <input type="checkbox" checked=${keysAreOn} onChange=${() => setKeysOn(!keysAreOn)} />
          ${gettext("One-key shortcuts")}
        </label>
      </aside>
    </div>`;
}

/** The main panel. When the focused control goes with its `moment`, the heading takes the focus. */
export function Now({ title, moment, clock, children }) {
  const heading = useRef();
  useEffect(() => {
    if (document.activeElement === document.body) heading.current.focus({ preventScroll: true });
  }, [moment]);
  return html`
    <section class="card stack">
      <div class="spread now"><h1 ref=${heading} tabindex="-1">${title}</h1>${clock}</div>
      ${children}
    </section>`;
}

function Rehearsal() {
  return html`
    <p class="notice small">
      ${gettext("A rehearsal: the students are simulated, and no mark or credit changes.")}${" "}
      <a href=${page.phone} target="phone">${gettext("Try a student's phone")}</a>
    </p>`;
}

export function Paused({ scene, offer, act, advice }) {
  return html`
    ${scene.interrupted && html`<p>${gettext("The server was away. Nothing was lost: resume when the phones are back.")}</p>`}
    <p class="muted">${advice || gettext("The clock is stopped. You can close this page and resume on another day.")}</p>
    <${Resume} style="primary big" ...${{ offer, act }} />`;
}

export function HowToCheckIn() {
  const invitation = useInvitation();
  if (!invitation) return null;
  return html`
    <p>
      ${format(gettext("Students scan the projector's QR code, or type this code at %(address)s:"), { address: addressOf(invitation) })}
      ${" "}<${Code} invitation=${invitation} />
    </p>
    ${
      isLocal(invitation.address) &&
      !page.rehearsal &&
      html`<p class="notice warning small">
        ${gettext("Phones cannot reach this address. Start Recreo again with --lan, and carry on from here.")}
      </p>`
    }`;
}
