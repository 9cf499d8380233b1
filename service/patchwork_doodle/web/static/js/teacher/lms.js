// The choice of rules inside an LMS: it goes back as an assignment's code, with a title.

import { byId } from "../dom.js";
import { ask } from "../server.js";
import { form, readChoice } from "./choice.js";

const reply = byId("reply");
let isSending = false;

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (isSending) return;
  isSending = true;
  try {
    reply.elements.assignment.value = (await ask("assignment", readChoice())).code;
    reply.elements.title.value = byId("title").value;
    reply.submit();
  } catch (error) {
    byId("trouble").textContent = error.message;
  } finally {
    isSending = false;
  }
});
