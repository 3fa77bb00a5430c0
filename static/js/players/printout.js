// Keeps an open players' printout up to date, and blanks it if their link is withdrawn.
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
