import { groupName, points, winnerLine } from "/static/hall/groups.js";
import { format, gettext, list, ngettext } from "/static/recreo/words.js";

export const turnName = (n) => format(gettext("Turn %(n)s"), { n });

export const isInTurn = (scene) =>
  ["spinning", "writing", "reading", "hands", "answering"].includes(scene.phase);

/** The turn being played, or the one just finished. */
export const turnNumber = (scene) => scene.finished + (isInTurn(scene) ? 1 : 0);

export function verdictLine(scene, nameOf) {
  if (!scene.heard.length) return gettext("No clue was given");
  if (scene.guesser === undefined) return gettext("Nobody guessed it");
  return format(gettext("%(name)s got it"), { name: nameOf(scene.guesser) });
}

/** During a turn, how many have guessed silently. After it, how many of them had it. */
export function guessesLine(guesses) {
  if (!guesses) return "";
  const { students: n, right } = guesses;
  return right === undefined
    ? format(ngettext("%(n)s has guessed silently", "%(n)s have guessed silently", n), { n })
    : format(gettext("Right silent guesses: %(right)s of %(n)s"), { right, n });
}

/** What is going on, in one line. */
export function headline(scene, nameOf) {
  if (scene.paused) return gettext("Paused");
  const group = scene.asking;
  switch (scene.phase) {
    case "gathering":
      return gettext("Waiting for the class");
    case "chosen":
      return gettext("The representatives");
    case "ready":
      return format(gettext("Group %(group)s asks next"), { group });
    case "spinning":
      return gettext("The wheel is turning");
    case "writing":
      return format(gettext("Group %(group)s is choosing its clues"), { group });
    case "reading":
      return scene.heard.length ? gettext("More clues are coming") : gettext("Get ready");
    case "hands":
      return scene.only_group === undefined
        ? gettext("Hands up!")
        : format(gettext("Wrong! Hands up, group %(group)s"), { group: scene.only_group });
    case "answering":
      return format(gettext("%(name)s answers"), { name: nameOf(scene.answering) });
    default:
      return winnerLine(scene.scores);
  }
}

/** The same for a screen reader, with what the eye would pick up around it. */
export function narration(scene, nameOf, { topic, revealed }) {
  const parts = [];
  if (revealed) parts.push(revealed, verdictLine(scene, nameOf));
  if (scene.phase === "hands") parts.push(list(scene.heard));
  parts.push(headline(scene, nameOf));
  if (scene.phase === "writing") parts.push(topic);
  if (revealed) parts.push(...scene.scores.map((n, group) => `${groupName(group)}: ${points(n)}`));
  return parts.join(". ");
}
