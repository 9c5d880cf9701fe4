import { AnswerForm } from "/static/bank/answer.js";
import { Revealed } from "/static/bank/key.js";
import { Question } from "/static/bank/question.js";
import { Clock } from "/static/hall/clock.js";
import { html, useState } from "/static/recreo/ui.js";
import { gettext } from "/static/recreo/words.js";
import { headline, questionName } from "../phrases.js";
import { Spread } from "../spread.js";

export function Asked({ view, scene, offer, act, ballot }) {
  const { question, key: solution, spread } = view;
  const [onTheirWay, setOnTheirWay] = useState(0);
  const [isRefused, setRefused] = useState(false);
  const answer = offer("answer");
  const saved = ballot ? ballot.reply : view.saved;
  async function send(reply) {
    const action = { type: "answer", turn: answer.turn, ...reply, ballot: ballot?.secret() };
    setOnTheirWay((n) => n + 1);
    const isSaved = await act(action, { repeats: true });
    if (isSaved) ballot?.keep(reply);
    setRefused(!isSaved);
    setOnTheirWay((n) => n - 1);
  }
  const isSecondVote = scene.phase === "asking" && scene.round > 1;
  const isKeyed = solution && (solution.text || solution.picks || solution.explanation);
  return html`
    <main class="asked">
      <div class="spread">
        <h1>${questionName(scene)}</h1>
        ${(scene.until || scene.left !== null) && html`<${Clock} ...${scene} />`}
      </div>
      ${isSecondVote && html`<p class="notice warning"><b>${gettext("Discuss it, and answer again")}</b></p>`}
      ${scene.anonymous && html`<p class="notice small">${gettext("This question is anonymous: nobody can see which answer is yours.")}</p>`}
      <${Question} shown=${question} />
      ${
        isKeyed
          ? html`<${Revealed} shown=${question} solution=${solution} reply=${saved} score=${view.score} />`
          : html`<${AnswerForm} shown=${question} saved=${saved} onReply=${send} disabled=${!answer} />`
      }
      ${spread && html`<${Spread} question=${question} solution=${solution} spreads=${[spread]} />`}
      ${!solution && html`<${Status} ...${{ scene, saved, isRefused }} isSending=${onTheirWay > 0} />`}
    </main>`;
}

function Status({ scene, saved, isSending, isRefused }) {
  const isOpen = scene.phase === "asking" && !scene.paused;
  const says = (style, text) => html`<p class=${style}>${text}</p>`;
  let said = null;
  if (isSending) said = says("sending", gettext("Sending…"));
  else if (isOpen && isRefused) said = says("refused", gettext("That answer was not saved."));
  else if (isOpen && saved) said = says("saved", `✓ ${gettext("Saved. You can still change it.")}`);
  else if (saved) said = says("saved", `✓ ${gettext("Saved")} · ${headline(scene)}`);
  else if (!isOpen) said = says("sending", headline(scene));
  return html`<div class="status" role="status">${said}</div>`;
}
