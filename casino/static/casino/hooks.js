import { announce } from "/static/recreo/notices.js";
import { useEffect, useRef } from "/static/recreo/ui.js";

/** Tells a screen reader each time `text` changes, or `occasion` does. */
export function useAnnouncement(text, occasion) {
  useEffect(() => {
    if (text) announce(text);
  }, [text, occasion]);
}

/** Finds a seat by number, even once its player has left the table. */
export function useSitters(table) {
  const known = useRef(new Map()).current;
  for (const seat of table.seats) known.set(seat.number, seat);
  return (number) => known.get(number) ?? { number, look: {} };
}
