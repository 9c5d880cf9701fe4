import { groupName } from "/static/hall/groups.js";
import { useInvitation } from "/static/hall/invitation.js";
import { Latecomers, ProjectorFrame } from "/static/hall/projector.js";
import { useAnnouncement } from "/static/recreo/notices.js";
import { classes, html } from "/static/recreo/ui.js";
import { gettext } from "/static/recreo/words.js";
import { mount } from "../live.js";
import { isInTurn, narration, turnName, turnNumber } from "../phrases.js";
import { Remote } from "./remote.js";
import { tuneFor } from "./sound.js";
import { isCheckingIn, stageFor } from "./stages.js";

function Projector(live) {
  const { view, scene } = live;
  const nameOf = (seat) => view.names[seat] ?? "";
  const code = useInvitation();
  const invitation = view.options.phones !== false && scene.phase !== "over" && code;
  useAnnouncement(narration(scene, nameOf, { topic: view.topic, revealed: view.revealed?.text }));
  const Stage = stageFor(view, scene);
  const hasTopic = ["reading", "hands", "answering"].includes(scene.phase);
  const turn = scene.phase !== "over" && turnNumber(scene);
  const footer = html`
    <${Team} group=${0} ...${{ view, scene, nameOf }} />
    ${invitation && !isCheckingIn(view, scene) && html`<${Latecomers} invitation=${invitation} />`}
    <${Team} group=${1} ...${{ view, scene, nameOf }} />`;
  return html`
    <${ProjectorFrame} live=${{ ...live, nameOf }} where=${turn && [turnName(turn), hasTopic && view.topic]}
      tune=${tuneFor} footer=${footer} Remote=${Remote}>
      <${Stage} ...${{ view, scene, nameOf, invitation }} />
    <//>`;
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
