import { ConsoleFrame, Now, Paused } from "/static/hall/console.js";
import { Scores } from "/static/hall/groups.js";
import { page } from "/static/hall/live.js";
import { studentsOf } from "/static/hall/register.js";
import { useAnnouncement } from "/static/recreo/notices.js";
import { html, useState } from "/static/recreo/ui.js";
import { gettext } from "/static/recreo/words.js";
import { End, Undo, useSimulation } from "../controls.js";
import { mount } from "../live.js";
import { Minute } from "../parts.js";
import { headline, narration, turnName, turnNumber } from "../phrases.js";
import { AnotherDay, Representatives, Suspicions } from "./side.js";
import { Secret, STAGES } from "./stages.js";
import { Attendance } from "./students.js";

function Console(live) {
  const { view, scene } = live;
  const students = studentsOf(view);
  const names = new Map(view.roster);
  const nameOf = (seat) => names.get(seat) ?? "";
  // The class may see a quiz that is taken up again, or a console opened from the projector.
  const [isCovered, setCovered] = useState(scene.paused || location.hash === "#covered");
  const props = { ...live, students, nameOf, isCovered, setCovered };
  useSimulation(live);
  useAnnouncement(narration(scene, nameOf, { topic: view.topic, revealed: view.revealed?.text }));
  const isAfterTurn = scene.phase === "ready" && view.revealed && !scene.paused;
  const turn = scene.phase !== "over" && turnNumber(scene);
  const aside = html`<${Suspicions} ...${props} /><${Representatives} ...${props} /><${Attendance} ...${props} />`;
  return html`
    <${ConsoleFrame} live=${live} where=${turn && turnName(turn)} figures=${html`<${Scores} scores=${scene.scores} />`}
      undo=${html`<${Undo} ...${live} />`} end=${html`<${End} ...${live} />`} aside=${aside}>
      ${!page.rehearsal && html`<${AnotherDay} ...${live} />`}
      <${Now} title=${isAfterTurn ? gettext("End of the turn") : headline(scene, nameOf)}
        moment=${scene.phase} clock=${html`<${Minute} scene=${scene} />`}>
        <${scene.paused ? Waiting : STAGES[scene.phase]} ...${props} />
      <//>
      ${view.card && html`<${Secret} ...${props} />`}
    <//>`;
}

function Waiting(props) {
  const checkingIn = gettext(
    "The projector shows the code. Resume when the class has checked in, and replace any representative who is missing.",
  );
  return html`<${Paused} ...${props} advice=${props.view.away > 0 && checkingIn} />`;
}

mount(Console, "console");
