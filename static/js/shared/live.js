// Keeping a page in step with the game.
const LOST = "Out of date: no connection to the referee. Trying again…";
const LOST_REMOTE = `${LOST} If this lasts, ask them for a new link.`;
const STALE = "Out of date: this page could not be refreshed. Trying again…";
const GONE = "This link was replaced or turned off. Ask the referee for the code.";
export const SLOW = "No answer from the referee’s laptop yet. Still waiting…";
const WITHDRAWN = [400, 404];

// In milliseconds.
export const RETRY = 2000;
const SLOW_AFTER = 3000;
const TIMEOUT = 20000;
const SILENCE = 25000; // The server sends a ping every 10 seconds.
const RECONNECT = 1000;
const POLL_EVERY = 3000;
const LONGEST_WAIT = 30000;

// Reload after an upgrade, when these scripts no longer match the server's pages.
function ping(scripts) {
  const isTyping = document.querySelector("dialog[open], [data-no-refresh], input:focus");
  if (!import.meta.url.includes(scripts) && !isTyping) location.reload();
}

// Requests of which only the latest counts. `onAnswer` may return how soon to send it again.
export function fetcher(onSlow) {
  let latest = new AbortController();
  let retry;

  function cancel() {
    clearTimeout(retry);
    latest.abort();
  }

  async function send(url, options, onAnswer) {
    cancel();
    const request = new AbortController();
    const transfer = new AbortController();
    latest = request;
    // A POST is never broken off, because its answer may set a cookie.
    const giveUp = () => options.method || transfer.abort();
    request.signal.onabort = giveUp;
    const timers = [
      setTimeout(() => request.signal.aborted || onSlow?.(), SLOW_AFTER),
      setTimeout(giveUp, TIMEOUT),
    ];
    const answer = await fetch(url, { ...options, signal: transfer.signal }).catch(() => null);
    const text = await answer?.text().catch(() => null);
    timers.forEach(clearTimeout);
    if (request.signal.aborted) return;
    const wait = onAnswer(typeof text === "string" ? answer.status : 0, text ?? "");
    if (wait && !request.signal.aborted) retry = setTimeout(send, wait, url, options, onAnswer);
  }

  return { send, cancel };
}

const parseEvent = (message) => message.match(/^event: (.*?)\ndata: (.*)/s)?.slice(1) ?? [];

// EventSource can only GET, and a Cloudflare quick tunnel holds back the answer to a GET until it
// ends. docs/hosting.md has the source.
async function* events(answer) {
  const reader = answer.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  while (true) {
    const { done, value } = await reader.read().catch(() => ({ done: true }));
    if (done) return;
    const messages = (unfinished + value).split("\n\n");
    unfinished = messages.pop();
    yield* messages.map(parseEvent);
  }
}

// One stream a page. It is held only while the page can be seen, because browsers allow six
// connections to a host, and it is opened afresh on waking, which brings the page up to date.
// A page that `listensUnseen` keeps its stream in the background, until another tab does the same.
// One that has a `pollUrl` asks there for the same events, whenever its stream is refused or silent.
export function listen({ url, pollUrl, handlers, onHealth, listensUnseen }) {
  const tabs = new BroadcastChannel("listening unseen");
  const polls = fetcher(() => onHealth("lost"));
  let request, timer, pollTimer;
  let pollEvery = 0; // It is 0 while there is no polling.
  let isPollingWell = false;
  let over = false;

  function closeStream() {
    clearTimeout(timer);
    request?.abort();
  }

  function stopPolling() {
    clearTimeout(pollTimer);
    polls.cancel();
    pollEvery = 0;
    isPollingWell = false;
  }

  function close() {
    closeStream();
    stopPolling();
  }

  async function open() {
    if (over || (document.hidden && !listensUnseen?.())) return close();
    closeStream();
    if (document.hidden) tabs.postMessage("");
    request = new AbortController();
    const { signal } = request;
    timer = setTimeout(lost, pollUrl ? SLOW_AFTER : SILENCE);
    // Cloudflare's program forwards an empty POST as chunked, which the server refuses.
    const answer = await fetch(url(), { method: "POST", body: " ", signal }).catch(() => null);
    if (answer?.headers.get("Content-Type")?.startsWith("text/event-stream")) {
      for await (const [name, data] of events(answer)) {
        if (signal.aborted) return;
        stopPolling();
        clearTimeout(timer);
        timer = setTimeout(lost, SILENCE);
        hear(name, data);
      }
    }
    if (signal.aborted) return;
    // A proxy may answer 404 to a stream that it will not carry, so let a poll decide.
    if (answer?.status === 404 && !pollUrl) gone();
    else lost(answer?.status === 401 ? "signed-out" : "lost");
  }

  function hear(name, data) {
    if (name === "gone") return gone();
    onHealth("live");
    ({ ping, ...handlers })[name]?.(data);
  }

  function lost(health = "lost") {
    closeStream();
    timer = setTimeout(open, isPollingWell ? LONGEST_WAIT : Math.max(pollEvery, RECONNECT));
    if (!pollUrl) onHealth(health);
    else if (!pollEvery) poll(POLL_EVERY);
  }

  function poll(wait) {
    pollEvery = wait;
    polls.send(pollUrl(), {}, (status, text) => {
      if (status === 404) return gone();
      const wasPollingWell = isPollingWell;
      isPollingWell = status === 200 && text.startsWith("event: ");
      const next = status === 429 ? Math.min(2 * wait, LONGEST_WAIT) : POLL_EVERY;
      pollTimer = setTimeout(poll, next, next);
      if (!isPollingWell) return onHealth("lost");
      for (const [name, data] of text.split("\n\n").map(parseEvent)) {
        if (name === "page" && !wasPollingWell) hear("missed");
        hear(name, data);
      }
    });
  }

  function gone() {
    over = true;
    close();
    onHealth("gone");
  }

  tabs.addEventListener("message", () => document.hidden && close());
  document.addEventListener("visibilitychange", open);
  window.addEventListener("online", open);
  window.addEventListener("offline", () => over || lost());
  window.addEventListener("pagehide", close);
  window.addEventListener("pageshow", (event) => event.persisted && open());
  open();
}

// For a page that was opened by the players' link.
// `show` displays a fetched document, and `blank` takes everything off the screen. `onFront` is given
// each front page that is pushed, and returns true if this page needs nothing more. Both are told
// whether the change is happening now, or was missed while the page was not listening.
export function follow({ front, stream, poll, seen }, { show, blank, onFront, listensUnseen }) {
  let missed = false;
  let health = "live";
  let trouble = "";
  const refreshes = fetcher(() => {
    trouble = SLOW;
    warn();
  });

  function warn() {
    const banner = document.getElementById("alarm");
    let words = trouble;
    if (health === "gone") words = GONE;
    else if (health === "lost") words = "remote" in document.body.dataset ? LOST_REMOTE : LOST;
    if (banner.textContent !== words) banner.textContent = words;
    banner.hidden = !words;
  }

  // An answer that is still on its way must not replace something newer.
  function forgetRequests() {
    trouble = "";
    refreshes.cancel();
  }

  function withdraw() {
    forgetRequests();
    document.title = "Jumpsick";
    blank();
  }

  function refresh(isHappeningNow = false) {
    refreshes.send(location.href, {}, (status, html) => {
      if (WITHDRAWN.includes(status)) {
        withdraw();
        return location.replace(front);
      }
      trouble = status === 200 && html ? "" : STALE;
      warn();
      if (trouble) {
        isHappeningNow = false;
        return RETRY;
      }
      const fetched = new DOMParser().parseFromString(html, "text/html");
      document.title = fetched.title;
      show(fetched, isHappeningNow);
    });
  }

  // A disabled link answers just like a wrong one, so keep asking in case it is turned on again.
  function awaitLink() {
    let wait = RETRY;
    fetcher().send(withSeen(poll), {}, (status) => {
      wait = Math.min(wait * 1.1, LONGEST_WAIT / 2);
      if (status !== 200) return wait;
      seen = "";
      health = "lost";
      connect();
    });
  }

  function onPage(data) {
    seen = data.slice(0, data.indexOf(" "));
    if (onFront?.(data.slice(seen.length + 1), !missed)) forgetRequests();
    else refresh(!missed);
    missed = false;
    warn();
  }

  function onMissed() {
    missed = true;
  }

  function onHealth(now) {
    if (health === "gone") return;
    health = now;
    if (now === "gone") {
      withdraw();
      setTimeout(awaitLink, RETRY);
    }
    warn();
  }

  function withSeen(path) {
    const url = new URL(path, location);
    url.searchParams.set("seen", seen);
    return url;
  }

  function connect() {
    listen({
      url: () => withSeen(stream),
      pollUrl: () => withSeen(poll),
      handlers: { page: onPage, missed: onMissed },
      onHealth,
      listensUnseen,
    });
  }

  connect();
  return refresh;
}
