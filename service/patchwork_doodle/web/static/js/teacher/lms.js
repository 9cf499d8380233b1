// @ts-check
// The choice of rules inside an LMS: it goes back as an assignment's code, with a title.

import { byId } from "../dom.js";
import { ask, send } from "../server.js";
import { say } from "../words.js";
import { form, readChoice, showChoice } from "./choice.js";

const reply = byId("reply");
const oldLink = byId("old-link");
let isSending = false;
let reading = readOldLink();

/** Fill in the form from the old link. One that cannot be read keeps the form from being sent. */
async function readOldLink() {
  const link = oldLink.value.trim();
  const answer = link
    ? await send(oldLink.dataset.url, { link })
        .then((response) => response.json())
        .catch(() => ({}))
    : { isBlank: true };
  if (link !== oldLink.value.trim()) return;
  const trouble = answer.choice || answer.isBlank ? "" : (answer.trouble ?? say("unreachable"));
  if (answer.choice) showChoice(answer.choice);
  oldLink.setCustomValidity(trouble);
  byId("old-link-help").textContent =
    trouble || say(answer.choice ? "old_link.kept" : "old_link.where");
}

oldLink.addEventListener("input", () => {
  reading = readOldLink();
});

form.addEventListener("submit", async (/** @type {SubmitEvent} */ event) => {
  event.preventDefault();
  if (isSending) return;
  isSending = true;
  try {
    await reading;
    if (!form.reportValidity()) return;
    reply.elements.assignment.value = (await ask("assignment", readChoice())).code;
    reply.elements.title.value = byId("title").value;
    reply.elements.old_link.value = oldLink.value;
    reply.submit();
  } catch (error) {
    byId("trouble").textContent = /** @type {Error} */ (error).message;
  } finally {
    isSending = false;
  }
});
