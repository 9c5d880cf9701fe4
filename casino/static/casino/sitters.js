import { useRef } from "/static/recreo/ui.js";

/** Finds a seat by number, even once its player has left the table. */
export function useSitters(table) {
  const known = useRef(new Map()).current;
  for (const seat of table.seats) known.set(seat.number, seat);
  return (number) => known.get(number) ?? { number, look: {} };
}
