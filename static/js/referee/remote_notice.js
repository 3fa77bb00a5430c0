// Pages with no live stream poll for this notice, so that they still say if the remote link dies.
import { fetcher } from "../shared/live.js";

const CHECK_EVERY = 4000;
const line = () => document.querySelector("#tunnel[data-refresh]");

if (line()) {
  fetcher().send(line().dataset.refresh, {}, (status, html) => {
    if (status === 200 && line()) line().outerHTML = html;
    return line() && CHECK_EVERY;
  });
}
