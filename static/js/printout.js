// A players' printout that is left open shows only what their link still shows.
import { follow } from "./follow.js";

const sheet = document.querySelector("main");

follow(document.getElementById("alarm").dataset, {
  show: (fetched) => sheet.replaceChildren(...fetched.querySelector("main").childNodes),
  blank: () => sheet.replaceChildren(),
});
