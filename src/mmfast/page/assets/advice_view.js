// The card that answers "what now?": a guess, a win, or why there is neither.

const QUALITY = {
  optimal: "✓ Proven optimal",
  optimal_given_first: "Optimal from this opening on",
  "best-known": "Best known, not proven",
  heuristic: "Heuristic, not proven",
  claimed: "Claimed by a file, not checked",
};
const SOURCE = {
  table: "from the table",
  search: "by search",
  file: "as stored",
  exact: "by exact search",
  beam: "by beam search",
  "sampled-beam": "by beam search on a sample",
  "sampled-minimax": "by minimax on a sample",
};

const MOST_NAMED = 12; // of the further words that also fit

const isLast = (advice) => advice.remaining === 1 && advice.is_candidate && !advice.estimated;

/** Rounding never makes a doubtful thing look certain, or a possible one impossible. */
function percent(share) {
  const rounded = Math.round(100 * share);
  if (rounded === 100) return ">99%";
  return rounded === 0 && share > 0 ? "<1%" : `${rounded}%`;
}

/** The guesses that a proof covers, where a wider pool could do better, as in captions.py. */
function describePool(rules, { quality, total, remaining }) {
  if (!quality.startsWith("optimal") || (!rules.weights && total === 2 * remaining - 1)) return "";
  if (rules.guesses === "hard") return " in hard mode";
  if (rules.guesses === "possible") return " among guesses that could win";
  if (rules.guesses === "any" || (rules.repeats && rules.zero < 0 && !rules.words)) return "";
  return rules.words ? " among the listed words" : " among legal codes";
}

function drawStanding(rules, advice) {
  const { quality, source, aim = "", in_browser } = advice;
  if (isLast(advice)) {
    const isCertain = !advice.also_fit?.length;
    return isCertain && element("p.standing", {}, element("strong.badge.proven", {}, "✓ Certain"));
  }
  const badge = quality === "optimal" ? "strong.badge.proven" : "strong.badge";
  const scope =
    (advice.given_first ? " given its first guess" : "") + describePool(rules, advice) + aim;
  const ignored =
    in_browser && source.endsWith("minimax") && rules.weights ? ", without the weights" : "";
  const origin =
    (SOURCE[source] ?? `by ${source}`) + (in_browser ? " in this browser" : "") + ignored;
  return element(
    "p.standing",
    {},
    element(badge, {}, QUALITY[quality]),
    element("span.quiet", {}, `${scope}${scope && ","} ${origin}`),
  );
}

function drawFigures(rules, { remaining, estimated, mean, worst, chance }) {
  const { code } = termsOf(rules);
  const entry = (value, name) =>
    element("div", {}, element("b", {}, value), " ", element("span", {}, name));
  return element(
    "div.figures",
    {},
    entry(
      (estimated ? "≈" : "") + figure(remaining),
      remaining === 1 ? `${code} remains` : `${code}s remain`,
    ),
    chance === undefined
      ? [
          mean > 1 && entry(mean.toFixed(2), "more guesses on average"),
          worst > 1 && entry(worst, "at worst"),
        ]
      : entry(percent(chance), "chance to win in time"),
  );
}

function showCard(state, title, ...content) {
  byId("advice").dataset.state = state;
  fill(byId("advice"), element("h2", {}, title), ...content);
}

/** What the tries that are left mean for this advice. */
function drawTries(rules, moves, advice) {
  if (rules.tries === Infinity) return null;
  if (moves.length >= rules.tries) {
    return element(
      "p.cut",
      {},
      `All ${counted(rules.tries, "try", "tries")} are used up. This advice is for playing on.`,
    );
  }
  const left = counted(rules.tries - moves.length, "try", "tries");
  if (advice.is_cut) return element("p.tries", {}, `${left} left.`);
  if (advice.is_sure) {
    const proviso = advice.also_fit?.length ? ", if the secret is on your list" : "";
    return element("p.tries", {}, `${left} left: sure to be enough${proviso}.`);
  }
  const isProven = advice.quality === "optimal" && advice.chance !== undefined;
  const doubt =
    isProven || advice.none_is_sure ? "no guess is sure to win" : "no sure way to win was found";
  return element("p.cut", {}, `${left} left, and ${doubt}.`);
}

/** The further words that fit every move. `widen` makes them secrets too, where the page can. */
function drawAlsoFit(words, widen) {
  const more = words.length > MOST_NAMED ? ", and more" : "";
  return element(
    "p.also.cut",
    {},
    `These further words fit every move: ${words.slice(0, MOST_NAMED).join(", ")}${more}. `,
    widen && button("", widen, "Count them as rare secrets"),
  );
}

/** An exported strategy may have an aim that the page's own search does not share. */
function drawDeparture({ is_cut, in_browser }) {
  const { objective } = DATA.strategy ?? {};
  const aim = "this page searches for the least average";
  if (is_cut) return element("p.cut", {}, `The stored tree is cut short. Past its end, ${aim}.`);
  if (!in_browser || !["worst-case", "duel"].includes(objective)) return null;
  return element(
    "p.cut",
    {},
    `You have left the stored tree, whose objective is ${objective}. Off it, ${aim}.`,
  );
}

function describeGuess(rules, advice) {
  const listed = advice.also_fit?.length ? "listed " : "";
  if (isLast(advice)) return `It is the only ${listed}${termsOf(rules).code} that fits.`;
  if (advice.is_candidate === undefined) return ""; // a server's best chance does not say
  if (advice.is_candidate) return "It could be the secret.";
  const what = listed ? "is not among the listed words that fit" : "cannot be the secret";
  return `It ${what}, but it narrows the field.`;
}

/** `actions` has `choose`, which takes a code as the guess, and `widen` as for drawAlsoFit. */
function showAdvice(rules, moves, advice, { choose, widen }) {
  const { guess, quality, chance, remaining, also_fit = [] } = advice;
  const isBest = isLast(advice) || ["optimal", "best-known"].includes(quality);
  const names = paintsOf(rules).some(({ label }, at) => label !== rules.symbols[at]);
  const best = chance === undefined ? "Best guess" : "Best chance";
  showCard(
    "advice",
    isBest ? best : "Suggested guess",
    element(
      "div.verdict",
      {},
      drawChoice(rules, guess, choose),
      element(
        "p",
        {},
        names && element("b.names", {}, rules.write(guess)),
        describeGuess(rules, advice),
      ),
    ),
    drawStanding(rules, advice),
    drawFigures(rules, advice),
    drawTries(rules, moves, advice),
    also_fit.length > 0 && remaining <= FEW && drawAlsoFit(also_fit, widen),
    drawDeparture(advice),
  );
}

function showThinking(rules, found, retry) {
  const working = drawWorking("Searching…", retry);
  showCard("thinking", "Best guess", working, found && drawFigures(rules, found));
}

function showWin(rules, moves) {
  const note = element("p", {}, `Found in ${counted(moves.length, "guess", "guesses")}.`);
  showCard("won", "Solved", element("div.verdict", {}, drawCode(rules, moves.at(-1).guess), note));
}

function showRefusal(rules, error, { retry, widen }) {
  const { kind, also_fit = [] } = error;
  const what = (also_fit.length > 0 ? "listed " : "") + termsOf(rules).code;
  showCard(
    "refused",
    kind === "contradiction" ? `⚠ No ${what} fits` : "⚠ No advice",
    also_fit.length > 0 && drawAlsoFit(also_fit, widen),
    drawFailure(error, retry),
  );
}

function drawDeduction(rules, { steps, solution, remaining }) {
  const { code } = termsOf(rules);
  const open = `No more can be worked out: ${counted(remaining, code)} fit the moves.`;
  const end = rules.words
    ? `Of the listed words, that leaves ${solution}.`
    : `The code is ${solution}.`;
  return [
    element(
      "ol",
      {},
      steps.map(({ text }) => element("li.lines", {}, text)),
    ),
    element("p", {}, solution ? end : open),
  ];
}
