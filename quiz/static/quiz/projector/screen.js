import { classes, html } from "/static/recreo/ui.js";
import { format, gettext, ngettext } from "/static/recreo/words.js";
import { addressOf, Code, Qr, useInvitation } from "../invitation.js";
import { mount, page, useAnnouncement } from "../live.js";
import { groupName, isInTurn, narration, turnName, turnNumber } from "../phrases.js";
import { useSound } from "./sound.js";
import { stageFor } from "./stages.js";

function toggleFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
}

function Projector({ view, scene }) {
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
    <div class="projector">
      <header>
        <p>${where.filter(Boolean).join(" · ")}</p>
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
          scene.phase !== "gathering" &&
          html`<div class="latecomers">
            <${Qr} invitation=${invitation} />
            <p><small>${addressOf(invitation)}</small><${Code} invitation=${invitation} /></p>
          </div>`
        }
        <${Team} group=${1} ...${{ view, scene, nameOf }} />
      </footer>
    </div>`;
}

function Team({ group, view, scene, nameOf }) {
  const isGathering = scene.phase === "gathering";
  const asks = isInTurn(scene) && scene.asking === group;
  const figure = isGathering ? view.present[group] : scene.scores[group];
  const lines = isGathering
    ? [format(ngettext("%(n)s student is here", "%(n)s students are here", figure), { n: figure })]
    : view.representatives[group].map(nameOf);
  return html`
    <section class=${classes("team", `of-group-${group}`, { asks })}>
      <div>
        <h2>${asks ? format(gettext("Group %(group)s asks"), { group }) : groupName(group)}</h2>
        ${lines.map((line) => html`<p>${line}</p>`)}
      </div>
      ${!isGathering && html`<b key=${figure}>${figure}</b>`}
    </section>`;
}

mount(Projector, "projector");
