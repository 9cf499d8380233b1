// A launch is a POST that works once. This turns a reload into a GET, which finds the ticket here.
const { delivery } = JSON.parse(document.getElementById("setup").textContent);
history.replaceState({ ticket: delivery.ticket }, "", new URL("play", location.href));
