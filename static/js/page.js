// Changing a page in place without disturbing scroll, focus or what is being typed.

export function morph(old, fresh, options = {}) {
  const before = new Set(announcements());
  const chosen = [...old.querySelectorAll("select")].map((select) => [select, select.value]);
  // Not ignoreActiveValue: that would also freeze the label of the button just pressed.
  Idiomorph.morph(old, fresh, {
    ...options,
    callbacks: {
      beforeAttributeUpdated: (name, node, change) =>
        !(name === "open" && change === "remove") &&
        !(["value", "checked", "selected"].includes(name) && node.matches("input:not([type=hidden]), textarea")),
      ...options.callbacks,
    },
  });
  // A choice is kept by its value, because a morph may give an option another's place.
  for (const [select, value] of chosen) {
    if ([...select.options].some((option) => option.value === value)) select.value = value;
  }
  return () => {
    const news = announcements().filter((words) => !before.has(words));
    if (news.length) document.getElementById("announce").textContent = news.join(". ");
  };
}

function announcements() {
  return [...document.querySelectorAll("[data-announce]")].map((node) => node.textContent.replace(/\s+/g, " ").trim());
}

export function alarm(words) {
  const box = document.getElementById("alarm");
  // A modal dialog covers everything outside itself.
  if (words && document.getElementById("dialog")) (document.querySelector("dialog[open]") ?? document.body).append(box);
  if (box.textContent !== words) box.textContent = words;
  box.hidden = !words;
}

export function parse(html) {
  return new DOMParser().parseFromString(html, "text/html");
}
