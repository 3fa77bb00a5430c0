// The banner that tells the referee of a fault. An empty string hides it.

export function alarm(words) {
  const banner = document.getElementById("alarm");
  // A modal dialog covers everything outside itself.
  if (words) (document.querySelector("dialog[open]") ?? document.body).append(banner);
  if (banner.textContent !== words) banner.textContent = words;
  banner.hidden = !words;
  return banner;
}
