import { Clock } from "/static/hall/clock.js";
import { ConsoleFrame, HowToCheckIn, Now, Paused } from "/static/hall/console.js";
import { placeOf, points, Scores } from "/static/hall/groups.js";
import { mount, page } from "/static/hall/live.js";
import { ProjectorChoice } from "/static/hall/projecting.js";
import { Register, studentsOf } from "/static/hall/register.js";
import { useAnnouncement } from "/static/recreo/notices.js";
import { html } from "/static/recreo/ui.js";
import { format, gettext } from "/static/recreo/words.js";
import { End, Steps, Undo, useSimulation } from "../controls.js";
import { gone, headline, isAtQuestion, questionName } from "../phrases.js";
import { MakeUp, NextQuestion, Unasked, useAsking } from "./asking.js";
import { Current } from "./question.js";

function Console(live) {
  const { view, scene, offer, act } = live;
  const [asking, setAsking] = useAsking(view);
  useSimulation(live);
  useAnnouncement(headline(scene));
  const props = { ...live, asking, setAsking };
  const aside = html`<${Unasked} ...${props} /><${Register} students=${studentsOf(view)} ...${{ offer, act }} />`;
  const clock = (scene.until || scene.left !== null) && html`<${Clock} ...${scene} />`;
  return html`
    <${ConsoleFrame} live=${live} where=${questionName(scene)} aside=${aside}
      figures=${view.race && html`<${Scores} scores=${view.race} />`}
      undo=${html`<${Undo} ...${live} />`} end=${html`<${End} ...${live} />`}>
      <${Now} title=${headline(scene)} moment=${scene.phase} clock=${clock}>
        <${scene.paused ? Paused : scene.phase === "over" ? Over : Running} ...${props} />
      <//>
      ${isAtQuestion(scene) && html`<${Current} ...${live} />`}
    <//>`;
}

function Running(props) {
  const { view, scene } = props;
  const counts = { n: view.answered, total: view.present };
  return html`
    ${scene.phase === "gathering" && html`<${Gathering} />`}
    ${
      scene.phase === "asking" &&
      html`<div class="answered">
        <b>${format(gettext("%(n)s of %(total)s have answered"), counts)}</b>
        <progress value=${view.answered} max=${view.present || 1} aria-hidden="true" />
      </div>`
    }
    ${scene.phase === "asking" && !view.present && html`<${HowToCheckIn} />`}
    ${scene.phase === "standings" && html`<${Leaders} view=${view} />`}
    <div class="row steps">
      <${Steps} size="big" ...${props} />
      <${MakeUp} ...${props} />
    </div>
    ${scene.phase !== "asking" && html`<${NextQuestion} ...${props} />`}`;
}

function Gathering() {
  return html`
    <p>${gettext("The class needs the projector's window on the big screen. Keep this one to yourself: it shows the keys.")}</p>
    <${ProjectorChoice}
      keeps=${gettext("Show the projector's view here, with your buttons along the bottom. It shows no key and no typed answer until you say so.")}
      shows=${gettext("To read typed answers before the class does, first scan this and sign in: the console works on your phone too.")} />
    <${HowToCheckIn} />`;
}

function Leaders({ view: { leaders, names } }) {
  if (!leaders.length) return null;
  return html`
    <ol>
      ${leaders.map(([seat, score]) => html`<li value=${placeOf(score, leaders)}>${names[seat]}: ${points(score)}</li>`)}
    </ol>`;
}

function Over({ view }) {
  return html`
    <${Leaders} view=${view} />
    ${
      page.results
        ? html`<a class="button primary big" href=${page.results}>${gettext("See the results")}</a>`
        : html`<a class="button primary big" href=${page.home}>${gettext("Back to the course")}</a>`
    }`;
}

mount(Console, "console", gone);
