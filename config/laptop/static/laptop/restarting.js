// The old server answers 202 until it stops, so 200 comes from the new one.
const next = document.getElementById("next").href;

async function look() {
  const response = await fetch(next).catch(() => null);
  if (response?.status === 200) location.replace(next);
  else setTimeout(look, 1000);
}

look();
