// The rows played so far.

let rowsOnShow = {};

function showRows({ rules, rows, revision }, { edit, remove }) {
  const drawRow = (row, index) => {
    if (row.isRemoved)
      return element("li.removed.quiet", { tabindex: -1 }, `Removed ${writeMove(rules, row)}`);
    const number = rows.slice(0, index + 1).filter(isPlayed).length;
    const action = (sign, label, act) =>
      element(
        "button.icon",
        { "aria-label": label, title: label, onclick: ({ detail }) => detail > 1 || act(index) },
        sign,
      );
    return element(
      "li.played",
      {},
      element("span.number", {}, number),
      element("span.move", {}, drawCode(rules, row.guess), drawFeedback(rules, row.feedback)),
      action("✎", `Edit move ${number}`, edit),
      action("✕", `Remove move ${number}`, remove),
      element("strong.flag", {}, "⚠ Check this row"),
    );
  };
  const list = byId("moves");
  if (rules !== rowsOnShow.rules || rows !== rowsOnShow.rows) {
    const heights = [...list.children].map((item) => item.offsetHeight);
    fill(list, rows.map(drawRow));
    rows.forEach(
      (row, at) => row.isRemoved && (list.children[at].style.minHeight = `${heights[at]}px`),
    );
  }
  rowsOnShow = { rules, rows };
  [...list.children].forEach((item, at) => item.classList.toggle("edited", at === revision?.index));
  byId("no-moves").hidden = rows.length > 0;
}

/** `numbers` count from 1. */
function markSuspects(numbers) {
  byId("moves")
    .querySelectorAll(".played")
    .forEach((item, at) => item.classList.toggle("suspect", numbers.includes(at + 1)));
}
