import { format, gettext, ngettext } from "/static/recreo/words.js";

export const gone = gettext("This poll is no longer available");

export const answers = (n) => format(ngettext("%(n)s answer", "%(n)s answers", n), { n });

export const isAtQuestion = (scene) => ["asking", "closed", "revealed"].includes(scene.phase);

export function questionName({ phase, count, total }) {
  if (!count || phase === "over") return "";
  return format(gettext("Question %(n)s of %(total)s"), { n: count, total });
}

/** What is going on, in one line. */
export function headline(scene) {
  if (scene.paused) return gettext("Paused");
  return {
    gathering: gettext("Waiting for the class"),
    asking:
      scene.round > 1 ? gettext("Discuss it, and answer again") : gettext("The question is open"),
    closed: gettext("The question is closed"),
    revealed: gettext("The answer"),
    standings: gettext("The standings"),
    over: gettext("The poll is over"),
  }[scene.phase];
}

/** For a screen reader. */
export const narration = ({ scene, question }) =>
  [headline(scene), scene.phase === "asking" && question?.text].filter(Boolean).join(". ");
