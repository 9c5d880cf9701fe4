import { reducedMotion, useEffect, useRef, useState } from "/static/recreo/ui.js";

const STEP_MS = 190;
const WHILE_THE_DIE_ROLLS = [null, null];
const LONGEST_BACKLOG = 8;

function stepsOf({ kind, seat, path = [] }) {
  return kind === "rolls" ? WHILE_THE_DIE_ROLLS : path.map((square) => ({ seat, square }));
}

/** Where to draw each pawn. They follow the server's paths, and jump if they fall behind. */
export function useWalk({ events, players }) {
  const latest = events.at(-1)?.serial ?? 0;
  const walk = useRef({ serial: latest, steps: [], squares: [] }).current;
  const [, redraw] = useState(0);

  if (latest !== walk.serial) {
    const news = events.filter(({ serial }) => serial > walk.serial);
    const keepsUp = news[0]?.serial === walk.serial + 1 && walk.steps.length <= LONGEST_BACKLOG;
    const isWatched = !document.hidden && !reducedMotion();
    walk.steps = keepsUp && isWatched ? [...walk.steps, ...news.flatMap(stepsOf)] : [];
    walk.serial = latest;
  }
  const walking = walk.steps.length > 0;
  if (!walking) walk.squares = players.map(({ square }) => square);

  useEffect(() => {
    if (!walking) return undefined;
    const timer = setInterval(() => {
      const step = walk.steps.shift();
      if (step) walk.squares[step.seat] = step.square;
      redraw((count) => count + 1);
    }, STEP_MS);
    return () => clearInterval(timer);
  }, [walking]);

  return { squares: walk.squares, walking };
}
