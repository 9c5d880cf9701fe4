// What the class sees.
import { classes, html, useState } from "/static/recreo/ui.js";
import { gettext } from "/static/recreo/words.js";
import { Pause, Resume } from "./controls.js";
import { Door } from "./door.js";
import { placeOf, points } from "./groups.js";
import { addressOf, Code, Qr } from "./invitation.js";
import { useKeys } from "./keys.js";
import { page } from "./live.js";
import { useSound } from "./sound.js";

const isMiniature = location.hash === "#miniature";

function toggleFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
}

/** `tune(scene)` gives the notes of this moment. `Remote` gets `live`, and `isShown`. */
export function ProjectorFrame({ live, where, tune, footer, Remote, children }) {
  const [hasControls, setControls] = useState(location.hash === "#controls");
  const toggleControls = () => {
    // In the address, so that a reload keeps them.
    history.replaceState(null, "", hasControls ? location.pathname : "#controls");
    setControls(!hasControls);
  };
  const [hasSound, toggleSound] = useSound(live.scene, tune);
  return html`
    <div class=${classes("projector", { controlled: hasControls, miniature: isMiniature })}>
      <header>
        <p>${(where || [page.course, page.title]).filter(Boolean).join(" · ")}</p>
        ${hasControls && !page.rehearsal && html`<${Door} socket=${live.socket} />`}
        <button class="small" aria-pressed=${hasControls} onClick=${toggleControls}>${gettext("Controls")}</button>
        <button class="small" aria-pressed=${hasSound} onClick=${toggleSound}>
          ${hasSound ? gettext("Sound is on") : gettext("Sound is off")}
        </button>
        ${document.fullscreenEnabled && html`<button class="small" onClick=${toggleFullScreen}>${gettext("Full screen")}</button>`}
      </header>
      <main>${children}</main>
      <footer>${footer}</footer>
      ${!isMiniature && html`<${Remote} ...${live} isShown=${hasControls} />`}
    </div>`;
}

/** The buttons for a laptop whose screen the class sees. Their keys work while it is hidden too. */
export function RemoteFrame({ live, isShown, above, undo, end, children }) {
  const [keysAreOn] = useKeys();
  return html`
    <nav class="remote ${keysAreOn ? "" : "keyless"}" hidden=${!isShown} aria-label=${gettext("Controls")}>
      ${above}
      <div class="row"><${Resume} ...${live} />${children}</div>
      <div class="row">
        ${undo}
        <${Pause} ...${live} />
        <a class="button" href="${page.console}#covered" target="console">${gettext("Console")}</a>
        ${end}
      </div>
    </nav>`;
}

/** `arrivals` are the seats of the latest few to check in. */
export function ScanToCheckIn({ invitation, arrivals, nameOf }) {
  return html`
    <div class="halves">
      <${Qr} rows=${invitation.qr} />
      <div class="pile">
        <h1 class="call">${gettext("Scan to check in")}</h1>
        <p class="muted">${gettext("or type the code at")}<br /><b class="address">${addressOf(invitation)}</b></p>
        <${Code} invitation=${invitation} />
        <ul class="arrivals plain">
          ${arrivals.map((seat) => html`<li key=${seat}>${nameOf(seat)}</li>`).reverse()}
          ${!arrivals.length && html`<li class="muted">${gettext("The code keeps changing.")}</li>`}
        </ul>
      </div>
    </div>`;
}

export function Latecomers({ invitation }) {
  return html`
    <div class="latecomers">
      <${Qr} rows=${invitation.qr} />
      <p><small>${addressOf(invitation)}</small><${Code} invitation=${invitation} /></p>
    </div>`;
}

/** `leaders` are [seat, points], the best first. */
export function Podium({ leaders, nameOf }) {
  const place = (score) => placeOf(score, leaders);
  return html`
    <ol class="podium plain">
      ${leaders.map(
        ([seat, score]) => html`
          <li class="place-${place(score)}">
            <span class="clamp">${nameOf(seat)}</span>
            <div><b>${place(score)}</b>${points(score)}</div>
          </li>`,
      )}
    </ol>`;
}
