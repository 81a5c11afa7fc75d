import { copy } from "../site/clipboard.js";

const field = /** @type {HTMLInputElement} */ (document.getElementById("private-link"));
const button = /** @type {HTMLButtonElement} */ (document.getElementById("copy-link"));

field.addEventListener("focus", () => field.select());

button.hidden = false;
button.addEventListener("click", async () => {
  if (await copy(field.value)) button.textContent = button.dataset.done ?? "";
  else field.focus();
});
