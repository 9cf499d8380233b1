// After a reload, takes the ticket that keep-ticket.js left in this history entry back to the game.
// Not after Back: on a shared tablet, that may be the next child.
const [navigation] = performance.getEntriesByType("navigation");
if (navigation?.type === "reload" && history.state?.ticket) {
  const form = document.querySelector("form");
  form.elements.ticket.value = history.state.ticket;
  form.elements.pupil.value = history.state.pupil ?? "";
  form.submit();
}
