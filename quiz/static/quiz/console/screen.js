import { classes, html, useEffect, useRef, useState } from "/static/recreo/ui.js";
import { gettext, pgettext } from "/static/recreo/words.js";
import { useAnnouncement } from "/static/recreo/notices.js";
import { mount, page } from "../live.js";
import { Clock, Scores } from "../parts.js";
import { headline, narration, turnName, turnNumber } from "../phrases.js";
import { Press, useKeys } from "../keys.js";
import { End, Undo, useSimulation } from "../controls.js";
import { Door } from "../door.js";
import { Miniature } from "./projecting.js";
import { AnotherDay, Representatives, Suspicions } from "./side.js";
import { Secret, STAGES } from "./stages.js";
import { Register, studentsOf } from "./students.js";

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
  // The class may see a quiz that is taken up again, or a console opened from the projector.
  const [isCovered, setCovered] = useState(scene.paused || location.hash === "#covered");
  const props = { ...live, students, nameOf, isCovered, setCovered };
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
          <${Undo} ...${live} />
          <${Press} hotkey="p" action=${offer("pause")} act=${act}>${pgettext("quiz", "Pause")}<//>
          <a class="button" href=${page.projector} target="projector">${gettext("Projector")}</a>
          <${End} ...${live} />
        </div>
      </header>
      <main class="stack">
        ${page.rehearsal ? html`<${Rehearsal} />` : html`<${Door} socket=${socket} />`}
        ${!page.rehearsal && html`<${AnotherDay} ...${live} />`}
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
        <${Miniature} />
        <${Suspicions} ...${props} />
        <${Representatives} ...${props} />
        <${Register} ...${props} />
        <label class="check small muted">
          <input type="checkbox" checked=${keysAreOn} onChange=${() => setKeysOn(!keysAreOn)} />
          ${gettext("One-key shortcuts")}
        </label>
      </aside>
    </div>`;
}

function Rehearsal() {
  return html`
    <p class="notice small">
      ${gettext("A rehearsal: the students are simulated, and no mark or credit changes.")}${" "}
      <a href=${page.phone} target="phone">${gettext("Try a student's phone")}</a>
    </p>`;
}

function Paused({ view, scene, offer, act }) {
  return html`
    ${scene.interrupted && html`<p>${gettext("The server was away. Nothing was lost: resume when the phones are back.")}</p>`}
    <p class="muted">
      ${
        view.away
          ? gettext(
              "The projector shows the code. Resume when the class has checked in, and replace any representative who is missing.",
            )
          : gettext("The clock is stopped. You can close this page and resume on another day.")
      }
    </p>
    <${Press} class="primary big" hotkey="p" action=${offer("resume")} act=${act}>${pgettext("quiz", "Resume")}<//>`;
}

mount(Console, "console");
