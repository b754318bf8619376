// A browser that cannot run the app may not even read its modules, and would show an empty page.
// So this is no module, and is written as old browsers expect.

const NEEDED = ["WebAssembly", "TransformStream", "structuredClone", "BroadcastChannel", "HTMLDialogElement"];

if (!NEEDED.every((name) => name in window)) {
  const note = document.createElement("p");
  const words = document.getElementsByName("too-old")[0];
  note.className = "problem";
  note.textContent = words.getAttribute("content");
  document.body.innerHTML = "";
  document.body.appendChild(note);
  window.stop();
}
