// At a table, people look at the screen for minutes without touching it.

/** Keeps the screen on where the browser allows it. @param {AbortSignal} until */
export function stayAwake(until) {
  const ask = async () => {
    const lock = document.hidden ? null : await navigator.wakeLock?.request("screen").catch(() => null);
    if (until.aborted) lock?.release();
    else until.addEventListener("abort", () => lock?.release());
  };
  // The lock ends whenever the page is hidden.
  document.addEventListener("visibilitychange", ask, { signal: until });
  ask();
}
