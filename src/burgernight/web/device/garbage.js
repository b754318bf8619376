// Chromium collects garbage only once there is much of it: about 70 MB in a page that draws a game, and in a worker
// all that starting Python left behind. A page cannot ask for a collection, but asking for a large buffer starts one.

const BYTES = 64 << 20;
// By then the work at hand has let go of its garbage, and a move has had its answer.
const SOON_MS = 100;

/** Chromium gives a buffer no memory until it is written to. Other browsers may, so they are left alone. */
export async function collectGarbageSoon() {
  if (!("userAgentData" in navigator)) return;
  await new Promise((resolve) => setTimeout(resolve, SOON_MS));
  try {
    new ArrayBuffer(BYTES);
  } catch {
    // It was refused, and the browser collected before it gave up.
  }
}
