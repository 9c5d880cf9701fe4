// The server's time, whatever this device's clock says.
let offset = Date.now() - performance.now();
let bestTrip = Infinity;

export function serverNow() {
  return performance.now() + offset;
}

/** Takes a reading of the server's clock, asked for at `askedAt` by `performance.now()`. */
export function synchronise(serverTime, askedAt) {
  const trip = performance.now() - askedAt;
  const measured = serverTime - (askedAt + trip / 2);
  // `performance.now()` may stand still while a phone sleeps, so a large drift wins too.
  if (trip <= bestTrip || Math.abs(measured - offset) > trip + 100) {
    [offset, bestTrip] = [measured, trip];
  }
}

export function onAClock(seconds) {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
