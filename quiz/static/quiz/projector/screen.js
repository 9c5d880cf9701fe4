import { classes, html, useState } from "/static/recreo/ui.js";
import { gettext } from "/static/recreo/words.js";
import { Door } from "../door.js";
import { addressOf, Code, Qr, useInvitation } from "../invitation.js";
import { useAnnouncement } from "/static/recreo/notices.js";
import { mount, page } from "../live.js";
import { groupName, isInTurn, narration, turnName, turnNumber } from "../phrases.js";
import { Remote } from "./remote.js";
import { useSound } from "./sound.js";
import { isCheckingIn, stageFor } from "./stages.js";

const isMiniature = location.hash === "#miniature";

function toggleFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
}

function Projector(live) {
  const { view, scene } = live;
  const [hasControls, setControls] = useState(location.hash === "#controls");
  const toggleControls = () => {
    // In the address, so that a reload keeps them.
    history.replaceState(null, "", hasControls ? location.pathname : "#controls");
    setControls(!hasControls);
  };
  const nameOf = (seat) => view.names[seat] ?? "";
  const code = useInvitation();
  const invitation = view.options.phones !== false && scene.phase !== "over" && code;
  const [hasSound, toggleSound] = useSound(scene);
  useAnnouncement(narration(scene, nameOf, { topic: view.topic, revealed: view.revealed?.text }));
  const Stage = stageFor(view, scene);
  const hasTopic = ["reading", "hands", "answering"].includes(scene.phase);
  const turn = scene.phase !== "over" && turnNumber(scene);
  const where = turn ? [turnName(turn), hasTopic && view.topic] : [page.course, page.title];
  return html`
    <div class=${classes("projector", { controlled: hasControls, miniature: isMiniature })}>
      <header>
        <p>${where.filter(Boolean).join(" · ")}</p>
        ${hasControls && !page.rehearsal && html`<${Door} socket=${live.socket} />`}
        <button class="small" aria-pressed=${hasControls} onClick=${toggleControls}>${gettext("Controls")}</button>
        <button class="small" aria-pressed=${hasSound} onClick=${toggleSound}>
          ${hasSound ? gettext("Sound is on") : gettext("Sound is off")}
        </button>
        ${document.fullscreenEnabled && html`<button class="small" onClick=${toggleFullScreen}>${gettext("Full screen")}</button>`}
      </header>
      <main><${Stage} ...${{ view, scene, nameOf, invitation }} /></main>
      <footer>
        <${Team} group=${0} ...${{ view, scene, nameOf }} />
        ${
          invitation &&
          !isCheckingIn(view, scene) &&
          html`<div class="latecomers">
            <${Qr} rows=${invitation.qr} />
            <p><small>${addressOf(invitation)}</small><${Code} invitation=${invitation} /></p>
          </div>`
        }
        <${Team} group=${1} ...${{ view, scene, nameOf }} />
      </footer>
      ${!isMiniature && html`<${Remote} ...${live} nameOf=${nameOf} isShown=${hasControls} />`}
    </div>`;
}

function Team({ group, view, scene, nameOf }) {
  const isGathering = isCheckingIn(view, scene);
  const asks = isInTurn(scene) && scene.asking === group;
  const figure = isGathering ? view.present[group] : scene.scores[group];
  const lines = isGathering ? [gettext("In the room")] : view.representatives[group].map(nameOf);
  return html`
    <section class=${classes("team", `of-group-${group}`, { asks })}>
      <div>
        ${asks && html`<p class="role">${gettext("Asking")}</p>`}
        <h2>${groupName(group)}</h2>
        ${lines.map((line) => html`<p>${line}</p>`)}
      </div>
      <b key=${figure}>${figure}</b>
    </section>`;
}

mount(Projector, "projector");
