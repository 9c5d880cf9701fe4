// The server settles a turn at once. This plays it out as scenes, one card at a time.
import { useEffect, useRef, useState } from "/static/recreo/ui.js";
import { bullsIn } from "./cards.js";

const TURNS_IN_A_ROUND = 10;
const MS = { shown: 1300, joins: 800, warned: 1500, takes: 1000, scored: 4500 };
const REPLAY_PACE = 0.55;

/** The game as it stands, once nothing is left to play out. */
function atRest(view) {
  const waiting = view.phase === "choosing" ? view.turns.at(-1).plays : [];
  const { rows, totals, hand, round } = view;
  return { kind: "rest", rows, totals, hand, round, waiting, play: waiting[0] };
}

function scenesOf(view) {
  const turn = view.turns.at(-1) ?? view.closing_turn;
  if (!turn) return [];
  const dealtAgain = view.turns.length === 0;
  const totals = [...view.totals];
  for (const play of turn.plays) totals[play.seat] -= bullsIn(play.taken, view.bulls);

  const hand = dealtAgain ? [] : view.hand;
  const round = dealtAgain ? view.round - 1 : view.round;
  const scenes = [{ kind: "shown", rows: turn.rows, totals, hand, round, waiting: turn.plays }];
  const then = (kind, changes) => scenes.push({ ...scenes.at(-1), kind, ...changes });
  if (view.phase === "choosing") return scenes;

  for (const [index, play] of turn.plays.entries()) {
    const before = scenes.at(-1);
    const rowAs = (cards) => before.rows.map((row, number) => (number === play.row ? cards : row));
    const row = before.rows[play.row];
    const placed = { play, waiting: turn.plays.slice(index + 1), after: row.at(-1) };
    if (play.taken.length === 0) {
      then("joins", { ...placed, rows: rowAs([...row, play.card]) });
      continue;
    }
    const chosen = play.card < placed.after;
    const cost = bullsIn(play.taken, view.bulls);
    const where = chosen ? { waiting: before.waiting } : { rows: rowAs([...row, play.card]) };
    then("warned", { ...placed, chosen, cost, ...where });
    then("takes", {
      ...placed,
      rows: rowAs([play.card]),
      totals: before.totals.map((total, seat) => total + (seat === play.seat ? cost : 0)),
    });
  }
  if (dealtAgain) then("scored", { play: null });
  return scenes;
}

/** The scene to draw, whose `id` changes with it, and ways to the last turn's end and start. */
export function useScene({ view, replay }) {
  const scenes = scenesOf(view);
  const turn = (view.round - 1) * TURNS_IN_A_ROUND + view.turns.length;
  const [, redraw] = useState();
  const at = useRef({ turn, index: scenes.length }).current;
  if (at.turn !== turn) {
    // After a reconnection or a jump in a replay, there is nothing to follow on from.
    at.index = turn === at.turn + 1 && !document.hidden ? 0 : scenes.length;
    at.turn = turn;
  }
  at.index = Math.min(at.index, scenes.length);
  const scene = scenes[at.index] ?? atRest(view);
  const id = `${turn}.${at.index}.${scene.kind}`;

  function goTo(index) {
    at.index = index;
    redraw({});
  }
  useEffect(() => {
    if (scene.kind === "rest") return;
    const next = at.index + 1;
    const wait = MS[scene.kind] * (replay ? REPLAY_PACE : 1);
    const timer = setTimeout(() => at.turn === turn && goTo(Math.max(next, at.index)), wait);
    return () => clearTimeout(timer);
  }, [id]);
  const rewind = scenes.length > 1 && (() => goTo(0));
  return { scene: { ...scene, id }, skip: () => goTo(scenes.length), rewind };
}
