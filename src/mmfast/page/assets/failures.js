// Puts a refusal into words. It comes as data, from the page itself, its worker or the server: a
// `message` that names no option, `remedies`, and for a contradiction the diagnosis's findings.

const MOST_REPAIRS = 8; // feedbacks that are named for one move
const CAUSES = {
  swapped: "exact and misplaced are swapped throughout",
  "total-first": "each row gives the total first, then the exact",
  "total-second": "each row's second count includes the exact",
  naive: "repeats are scored naively",
  standard: "each peg of the secret counts once only",
  total: "the count is of symbols in common, wherever they stand",
  exact: "the count is of symbols in the right place",
  repeats: "the secret may repeat a symbol",
  "leading-zero": "the secret may start with 0",
  "guess-words": "the secret is one of the further words",
};

/** A remedy is { when, option, value }, as in the API's errors. */
const badInput = (message, ...remedies) => new Refusal({ kind: "input", message, remedies });
const isFinal = ({ kind }) => ["input", "too-large", "contradiction"].includes(kind);

function describeFailure(error) {
  const cause = error.kind === "contradiction" ? describeDiagnosis(error) : [error.message];
  return [...cause, ...(error.remedies ?? []).flatMap(describeRemedy)].map(sentence).join("\n");
}

/** The option is the name of a field under Change. A remedy with no such field is left out. */
function describeRemedy({ when, option, value }) {
  const field = byId("custom").elements.namedItem(option);
  if (!field || field.closest(".fixed .rule")) return [];
  const name = `“${field.closest("label").querySelector("span").textContent}”`;
  const choice = [...(field.options ?? [])].find((each) => each.value === value)?.text;
  let step = choice ? `set ${name} to “${choice}”` : `fill in ${name}, as in ${value}`;
  if (field.type === "checkbox") step = `${value ? "tick" : "untick"} ${name}`;
  return [`${when}, ${byId("custom").hidden ? "press Change and " : ""}${step}`];
}

/** `unchecked` counts an export's first moves, in a game that is too large to try without them. */
function describeDiagnosis({ suspects, repairs = [], pairs = [], causes = [], unchecked = 0 }) {
  const lines = suspects.map((move) => {
    const keys = repairs.find((each) => each.move === move)?.feedback ?? [];
    if (keys.length === 0) return `without move ${move}, the others fit`;
    const more = keys.length > MOST_REPAIRS ? ", among others" : "";
    return `move ${move} could have been ${keys.slice(0, MOST_REPAIRS).join(" or ")}${more}`;
  });
  if (unchecked > 0) {
    const which = unchecked === 1 ? "move 1" : `moves 1 to ${unchecked}`;
    lines.push(
      `this page cannot check ${which}, which it was exported with: the mistake may be there`,
    );
  } else if (pairs.length > 0) {
    const choices = pairs.map((pair) => pair.join(" and ")).join(", or ");
    lines.push(`no single move is to blame. Without moves ${choices}, the others fit`);
  } else if (suspects.length === 0) {
    lines.push("no single move is to blame, so check them all, and the rules");
  }
  const known = causes.filter((name) => name in CAUSES);
  return [...lines, ...known.map((name) => `every move fits if ${CAUSES[name]}`)];
}

/** Why a request failed, and a way to try again where that could help. */
function drawFailure(error, retry) {
  return [
    element("p.lines", { role: "alert" }, describeFailure(error)),
    !isFinal(error) && element("p", {}, button(".primary", retry, "Try again")),
  ];
}
