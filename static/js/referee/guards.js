// Catching mistakes before anything is sent, and showing progress for slow requests.

// The answer to the first click can arrive before the second, which would then land on a fresh
// form and be obeyed. The clock and undo are exempt: people press those repeatedly on purpose.
document.addEventListener(
  "click",
  (event) => {
    const button = event.target.closest("button[type=submit], a[data-dialog]");
    if (button && event.detail > 1 && !button.closest("[data-repeat]")) {
      event.preventDefault();
      event.stopImmediatePropagation();
    }
  },
  true,
);

// A held Enter key would also submit again.
document.addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter" && !event.target.matches("textarea"))
    event.preventDefault();
});

document.addEventListener("change", ({ target }) => {
  if (!target.dataset.most) return;
  const big = [...target.files].find((file) => file.size > target.dataset.most);
  let complaint = "";
  if (big) {
    const megabytes = target.dataset.most / 2 ** 20;
    complaint = `${big.name} is over the limit of ${megabytes} MB. ${target.dataset.advice ?? ""}`;
  }
  target.setCustomValidity(complaint);
  target.reportValidity();
});

// A new patron or antagonist left as a player character would have their dice on every phone.
document.addEventListener("input", ({ target }) => {
  const kind = target.form?.querySelector("[data-guess]");
  if (target === kind) delete kind.dataset.guess;
  else if (kind && target.matches("[name=plot], [name=public_name], [name=hidden]"))
    kind.value = "passenger";
});

document.addEventListener("htmx:beforeSend", ({ detail }) => {
  const line = detail.elt.matches("[data-slow]") && detail.elt.querySelector(".progress");
  if (!line) return;
  const [bar, words] = line.children;
  const began = Date.now();
  const tick = setInterval(() => {
    const seconds = Math.round((Date.now() - began) / 1000);
    words.textContent = `${detail.elt.dataset.slow} ${seconds} s`;
    line.hidden = false;
  }, 1000);
  line.hidden = !detail.elt.querySelector("[type=file]"); // Anything else is usually instant.
  words.textContent = "Sending…";
  detail.xhr.upload.addEventListener("progress", ({ loaded, total }) => {
    if (loaded < total) bar.value = loaded / total;
    else bar.removeAttribute("value");
  });
  detail.xhr.addEventListener("loadend", () => {
    clearInterval(tick);
    line.hidden = true;
  });
});
