// What has happened, in words: for the log, and for screen readers.
import { announce } from "/static/recreo/notices.js";
import { html, useEffect, useRef } from "/static/recreo/ui.js";
import { format, gettext } from "/static/recreo/words.js";
import { nameOf } from "/static/tables/player.js";
import { squareName } from "./board.js";

const sentences = () => ({
  starts: gettext("%(name)s has the highest roll, a %(n)s, and begins."),
  rolls: gettext("%(name)s rolls a %(n)s."),
  walks: gettext("%(name)s lands on %(square)s."),
  must_stop: gettext("%(name)s must stop on the Question square."),
  buys: gettext("%(name)s buys %(square)s for %(n)s."),
  declines: gettext("%(name)s lets it go."),
  cannot_pay: gettext("%(name)s has too few points to buy %(square)s."),
  sold_out: gettext("%(square)s is kept for those who lack its colour."),
  asks_choices: gettext("%(name)s asks for the possible answers."),
  right: gettext("%(name)s answers right."),
  earns: gettext("%(name)s answers right and earns %(n)s."),
  wrong: gettext("%(name)s does not get it right."),
  withdrawn: gettext("The teacher has closed that question's topic. Here is another."),
  gain: gettext("%(name)s gains %(n)s points."),
  lose: gettext("%(name)s loses %(n)s points."),
  give: gettext("%(name)s gives %(n)s points to %(other)s."),
  take: gettext("%(name)s takes %(n)s points from %(other)s."),
  will_miss: gettext("%(name)s will miss a turn."),
  sits_out: gettext("%(name)s misses this turn."),
  keeps: gettext("%(name)s keeps a protection."),
  protected: gettext("%(name)s spends a protection, and comes to no harm."),
  sent_back: gettext("%(other)s sends %(name)s to Start."),
  out_of_reach: gettext("%(name)s is on the CFC square, out of reach."),
  sits_exam: gettext("%(name)s pays %(n)s and sits the exam."),
  fails: gettext("%(name)s fails the exam."),
  returns: gettext("%(name)s goes back to a Chance square."),
  late: gettext("Time is up for %(name)s."),
  wins: gettext("%(name)s earns the CFC and wins!"),
});

export function describe({ view, seats }, event) {
  const kind = event.kind === "right" && event.amount ? "earns" : event.kind;
  return format(sentences()[kind], {
    name: nameOf(seats[event.seat]),
    other: nameOf(seats[event.other]),
    n: event.amount,
    square: squareName(view.board, event.square ?? 0),
  });
}

/** Announces the new events, and then `prompt` if it has changed. */
export function useAnnouncements(table, prompt) {
  const { events, verdict } = table.view;
  const latest = events.at(-1)?.serial ?? 0;
  const told = useRef({ serial: latest, prompt: "" });
  useEffect(() => {
    const lines = [];
    for (const event of events.filter(({ serial }) => serial > told.current.serial)) {
      lines.push(describe(table, event));
      if (verdict && ["right", "wrong"].includes(event.kind)) {
        lines.push(format(gettext("The right answer: %(answer)s."), verdict));
      }
    }
    if (lines.length || prompt !== told.current.prompt) announce([...lines, prompt].join(" "));
    told.current = { serial: latest, prompt };
  }, [latest, prompt]);
}

export function Log({ table, events }) {
  return html`
    <ol class="mp-log plain" aria-label=${gettext("What has happened, latest first")}>
      ${[...events].reverse().map((event) => html`<li key=${event.serial}>${describe(table, event)}</li>`)}
    </ol>`;
}
