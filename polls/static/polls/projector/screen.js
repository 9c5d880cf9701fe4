import { Dial } from "/static/hall/clock.js";
import { useInvitation } from "/static/hall/invitation.js";
import { Press } from "/static/hall/keys.js";
import { mount } from "/static/hall/live.js";
import { Latecomers, ProjectorFrame, RemoteFrame, ScanToCheckIn } from "/static/hall/projector.js";
import { lastSeconds } from "/static/hall/sound.js";
import { CALL, CHEER, FANFARE } from "/static/recreo/tunes.js";
import { useAnnouncement } from "/static/recreo/notices.js";
import { html } from "/static/recreo/ui.js";
import { format, gettext, number } from "/static/recreo/words.js";
import { End, Steps, Undo, useSimulation } from "../controls.js";
import { gone, headline, isAtQuestion, narration, questionName } from "../phrases.js";
import { Board } from "./board.js";
import { Finale, Standings } from "./standings.js";

function tuneFor({ phase, paused, until }) {
  const asking = until ? lastSeconds(until) : [];
  return (!paused && { asking: [...CALL, ...asking], revealed: CHEER, over: FANFARE }[phase]) || [];
}

function Projector(live) {
  const { view, scene } = live;
  const invitation = useInvitation();
  useAnnouncement(narration(view));
  const nameOf = (seat) => view.names[seat] ?? "";
  const isGathering = scene.phase === "gathering";
  const Stage = { gathering: Gathering, standings: Standings, over: Finale }[scene.phase] ?? Board;
  const where = questionName(scene) && [
    questionName(scene),
    scene.anonymous && gettext("Anonymous"),
  ];
  const footer =
    scene.phase !== "over" &&
    html`
      <${Counter} ...${{ view, scene }} />
      <${Call} scene=${scene} />
      ${invitation && !isGathering && html`<${Latecomers} invitation=${invitation} />`}`;
  return html`
    <${ProjectorFrame} live=${live} where=${where} tune=${tuneFor} footer=${footer} Remote=${Remote}>
      <${Stage} key=${scene.count} ...${{ view, scene, nameOf, invitation }} />
    <//>`;
}

function Gathering({ view, scene, invitation, nameOf }) {
  if (!invitation) return html`<h1>${headline(scene)}</h1>`;
  return html`<${ScanToCheckIn} arrivals=${view.arrivals} ...${{ invitation, nameOf }} />`;
}

function Counter({ view: { answered, present }, scene }) {
  const isCounting = isAtQuestion(scene);
  const figure = isCounting ? answered : present;
  const said = isCounting
    ? format(gettext("of %(total)s have answered"), { total: present })
    : gettext("In the room");
  return html`
    <div class="counter" style=${{ "--share": isCounting ? Math.min(1, answered / (present || 1)) : 0 }}>
      <b key=${figure}>${number(figure)}</b><span>${said}</span>
    </div>`;
}

function Call({ scene }) {
  const isSaid = scene.paused || (scene.phase === "asking" && scene.round > 1);
  return html`
    <div class="call-out">
      ${(scene.until || scene.left !== null) && html`<${Dial} until=${scene.until} left=${scene.left} whole=${scene.limit} />`}
      ${isSaid && html`<p>${headline(scene)}</p>`}
    </div>`;
}

function Remote({ isShown, ...live }) {
  const { view, scene, offer, act } = live;
  useSimulation(live, isShown);
  // With one screen the teacher cannot read them first, so no key does this by a slip.
  const unread = scene.phase !== "asking" && offer("let_through");
  return html`
    <${RemoteFrame} live=${live} isShown=${isShown} undo=${html`<${Undo} ...${live} />`} end=${html`<${End} ...${live} />`}>
      <${Steps} ...${live} />
      <${Press} action=${unread} act=${act}>
        ${format(gettext("Show the typed answers unread (%(n)s)"), { n: view.waiting })}
      <//>
    <//>`;
}

mount(Projector, "projector", gone);
