// The Players page shows the likely causes, if no other device reaches the laptop in a minute.
const TIMEOUT = 60000;
const INTERVAL = 3000;

async function check() {
  const help = document.querySelector("[data-connecting]");
  if (help && !document.hidden) {
    const answer = await ask(help.dataset.connecting);
    // The class is on the body, because an update of #page would remove it.
    document.body.classList.toggle("unreached", answer?.reached === false);
    if (answer?.reached) return;
  }
  setTimeout(check, INTERVAL);
}

async function ask(url) {
  try {
    const response = await fetch(url);
    return await response.json();
  } catch {
    return null; // Jumpsick has stopped, or we are signed out. The page's alarm says so.
  }
}

setTimeout(check, TIMEOUT);
