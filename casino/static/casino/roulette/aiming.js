// A thumb hides the spot under it. So the spot is shown above it, and the bet waits for the lift.
import { useState } from "/static/recreo/ui.js";

export function spotAt(layout, x, y) {
  return [...layout.children].find((spot) => {
    const box = spot.getBoundingClientRect();
    return box.left <= x && x <= box.right && box.top <= y && y <= box.bottom;
  });
}

/** The spot being aimed at, and the layout's handlers. A lift off the cloth chooses nothing. */
export function useAiming(onChoose) {
  const [aimed, setAimed] = useState(null);
  const under = ({ currentTarget, changedTouches: [touch] }) =>
    spotAt(currentTarget, touch.clientX, touch.clientY)?.dataset.on;
  const aim = (event) => setAimed(under(event));
  function lift(event) {
    // Or a click would follow, and bet again.
    if (event.cancelable) event.preventDefault();
    setAimed(null);
    if (under(event)) onChoose(under(event));
  }
  const cancel = () => setAimed(null);
  return [aimed, { ontouchstart: aim, ontouchmove: aim, ontouchend: lift, ontouchcancel: cancel }];
}
