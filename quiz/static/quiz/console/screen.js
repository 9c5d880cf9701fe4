import { Dialog } from "/static/recreo/dialog.js";
import { classes, html, useEffect, useRef, useState } from "/static/recreo/ui.js";
import { gettext, pgettext } from "/static/recreo/words.js";
import { mount, page, useAnnouncement } from "../live.js";
import { Clock, Scores } from "../parts.js";
import { headline, isInTurn, narration, turnName, turnNumber } from "../phrases.js";
import { Press, useKeys } from "./keys.js";
import { Door, Representatives, Suspicions } from "./side.js";
import { Secret, STAGES, Uneven } from "./stages.js";
import { Register, studentsOf } from "./students.js";

function undoLabel(step) {
  const labels = {
    draw: gettext("Undo the draw"),
    replace: gettext("Undo the replacement"),
    spin: gettext("Undo the spin"),
    skip: gettext("Undo the skip"),
    read: gettext("Undo the reading"),
    right: gettext("Undo “right”"),
    wrong: gettext("Undo “wrong”"),
    end: gettext("Undo the ending"),
  };
  return labels[step] ?? gettext("Undo");
}

/** Lets a rehearsal's students move, at the pace that the server asks for. */
function useSimulation({ view, scene, offer, act }) {
  useEffect(() => {
    if (!view.pace) return undefined;
    const simulate = offer("simulate");
    const timer = setInterval(() => act(simulate, { onRefusal() {} }), view.pace);
    return () => clearInterval(timer);
  }, [view.pace, scene.phase, scene.only_group]);
}

/** When the focused control goes with its phase, a keyboard carries on from the heading. */
function useHeadingFocus(phase) {
  const heading = useRef();
  useEffect(() => {
    if (document.activeElement === document.body) heading.current.focus({ preventScroll: true });
  }, [phase]);
  return heading;
}

function Console(live) {
  const { view, scene, offer, act, socket } = live;
  const students = studentsOf(view);
  const names = new Map(view.roster);
  const nameOf = (seat) => names.get(seat) ?? "";
  const [keysAreOn, setKeysOn] = useKeys();
  const [isCovered, setCovered] = useState(false);
  const props = { ...live, students, nameOf, isCovered, setCovered };
  const [isEnding, setEnding] = useState(false);
  const heading = useHeadingFocus(scene.phase);
  useSimulation(live);
  useAnnouncement(narration(scene, nameOf, { topic: view.topic, revealed: view.revealed?.text }));
  const isAfterTurn = scene.phase === "ready" && view.revealed && !scene.paused;
  const turn = scene.phase !== "over" && turnNumber(scene);
  return html`
    <div class=${classes("console", { keyless: !keysAreOn })}>
      <header>
        <a class="title" href=${page.home}>${page.title}${turn ? ` · ${turnName(turn)}` : ""}</a>
        <${Scores} scores=${scene.scores} />
        <div class="row">
          <${Press} hotkey="z" action=${offer("undo")} act=${act} stays>${undoLabel(view.undoes)}<//>
          <${Press} hotkey="p" action=${offer("pause")} act=${act}>${pgettext("quiz", "Pause")}<//>
          <a class="button" href=${page.projector} target="projector">${gettext("Projector")}</a>
          <${Press} class="danger" action=${offer("end")} act=${() => setEnding(true)}>${gettext("End the quiz")}<//>
        </div>
      </header>
      <main class="stack">
        ${page.rehearsal ? html`<${Rehearsal} />` : html`<${Door} socket=${socket} />`}
        <section class="card stack">
          <div class="spread now">
            <h1 ref=${heading} tabindex="-1">${isAfterTurn ? gettext("End of the turn") : headline(scene, nameOf)}</h1>
            <${Clock} scene=${scene} />
          </div>
          <${scene.paused ? Paused : STAGES[scene.phase]} ...${props} />
        </section>
        ${view.card && html`<${Secret} ...${props} />`}
      </main>
      <aside class="stack">
        <${Suspicions} ...${props} />
        <${Representatives} ...${props} />
        <${Register} ...${props} />
        <label class="check small muted">
          <input type="checkbox" checked=${keysAreOn} onChange=${() => setKeysOn(!keysAreOn)} />
          ${gettext("One-key shortcuts")}
        </label>
      </aside>
      ${isEnding && html`<${Ending} ...${props} onClose=${() => setEnding(false)} />`}
    </div>`;
}

function Rehearsal() {
  return html`
    <p class="notice small">
      ${gettext("A rehearsal: the students are simulated, and no mark or credit changes.")}${" "}
      <a href=${page.phone} target="phone">${gettext("Try a student's phone")}</a>
    </p>`;
}

function Paused({ offer, act }) {
  return html`
    <p class="muted">${gettext("The clock is stopped. You can close this page and resume on another day.")}</p>
    <${Press} class="primary big" hotkey="p" action=${offer("resume")} act=${act}>${pgettext("quiz", "Resume")}<//>`;
}

function Ending({ view, scene, offer, act, onClose }) {
  const end = async (action) => (await act(action)) && onClose();
  return html`
    <${Dialog} title=${gettext("End the quiz?")} onClose=${onClose}>
      <${Uneven} view=${view} />
      ${isInTurn(scene) && html`<p class="notice warning">${gettext("The turn being played will not count.")}</p>`}
      <p>${gettext("You can undo this until you make the marks final.")}</p>
      <div class="row">
        <${Press} class="primary" action=${offer("end")} act=${end}>${gettext("End it now")}<//>
        <button onClick=${onClose}>${gettext("Keep playing")}</button>
      </div>
    <//>`;
}

mount(Console, "console");
