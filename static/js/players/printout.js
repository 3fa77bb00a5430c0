// A players' printout that is left open shows only what their link still shows.
import { follow } from "../shared/live.js";
import { putSummaryFirst } from "../shared/paper.js";

const sheet = document.querySelector("main");

follow(document.getElementById("alarm").dataset, {
  show(fetched) {
    sheet.replaceChildren(...fetched.querySelector("main").childNodes);
    putSummaryFirst();
  },
  blank: () => sheet.replaceChildren(),
});
