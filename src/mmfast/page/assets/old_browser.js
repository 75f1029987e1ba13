// Says so if the page could not start. Every browser must be able to run this, so it uses only the
// oldest syntax, and stands in a script of its own.

if (!document.body.getAttribute("data-started")) {
  document.body.className = "unsupported";
  document.getElementById("old-browser").removeAttribute("hidden");
}
