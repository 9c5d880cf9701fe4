// A thumb hides the spot under it. So the spot is shown above it, and the bet waits for the lift.
import { useRef, useState } from "/static/recreo/ui.js";

export function spotAt(layout, x, y) {
  return [...layout.children].find((spot) => {
    const box = spot.getBoundingClientRect();
    return box.left <= x && x <= box.right && box.top <= y && y <= box.bottom;
  });
}

/** The spot being aimed at, and the layout's handlers. A pinch, or a lift elsewhere, chooses none. */
export function useAiming(onChoose) {
  const [aimed, setAimed] = useState(null);
  const under = ({ currentTarget, changedTouches: [touch] }) =>
    spotAt(currentTarget, touch.clientX, touch.clientY)?.dataset.on;
  const isPinch = useRef(false);
  const aim = (event) => setAimed(isPinch.current ? null : under(event));
  function press(event) {
    isPinch.current = event.touches.length > 1;
    aim(event);
  }
  function lift(event) {
    // Or a click would follow, and bet again.
    if (event.cancelable) event.preventDefault();
    setAimed(null);
    const isAlone = !isPinch.current && event.touches.length === 0;
    if (isAlone && under(event)) onChoose(under(event));
  }
  const cancel = () => setAimed(null);
  return [
    aimed,
    { ontouchstart: press, ontouchmove: aim, ontouchend: lift, ontouchcancel: cancel },
  ];
}
