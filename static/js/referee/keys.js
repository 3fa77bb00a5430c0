// Digits are read by physical key, because AZERTY has them shifted. So are letters, on a keyboard
// that has no Latin ones.
function keyOf({ key, code, shiftKey }) {
  const isDigit = code.startsWith("Digit") && !shiftKey;
  const isAnotherAlphabet = /^(?!\p{Script=Latin})\p{Letter}$/u.test(key);
  return (isDigit || isAnotherAlphabet ? code.replace(/Digit|Key/, "") : key).toUpperCase();
}

// A key presses the button that names it in aria-keyshortcuts.
document.addEventListener("keydown", (event) => {
  const typing = event.target.closest("input:not([type=checkbox]), textarea, select");
  if (typing || event.altKey || event.repeat || document.querySelector("dialog[open]")) return;
  let key = keyOf(event);
  if (event.ctrlKey || event.metaKey) {
    if (key !== "Z" && key !== "Y") return;
    if (event.shiftKey) key = "Y";
  }
  // While dice are being typed, a digit that misses its field must not move the clock.
  if (/\d/.test(key) && document.querySelector(".dice-fields")) return;
  const button = document.querySelector(`button[aria-keyshortcuts="${CSS.escape(key)}"]`);
  if (!button) return;
  event.preventDefault();
  button.click();
});
