// Reads typed feedback. The page has buttons for it, so only the short spellings are read: counts,
// letters, signs, squares and colour words. A spelling that could mean two things is refused.

const NO_NOTATION = { marks: [], counts: [] };

// The names of one key peg or one square. Declaring any of them as a mark declares them all.
const NAMES = {
  black: ["black", "blacks", "b", "k", "●", "⚫", "⬤"],
  white: ["white", "whites", "w", "○", "⚪", "◯"],
  red: ["red", "reds", "r", "🔴"],
  green: ["green", "g", "🟩", "🟢"],
  yellow: ["yellow", "y", "🟨", "🟡"],
};
// The usual ways to name the two counts. Those that are `pegs` may also be written as a row.
const CONVENTIONS = [
  { exact: NAMES.black, misplaced: NAMES.white, pegs: true },
  { exact: NAMES.red, misplaced: NAMES.white, pegs: true },
  { exact: ["bull", "bulls", "b"], misplaced: ["cow", "cows", "c"], pegs: true },
  { exact: ["+"], misplaced: ["-"], pegs: true },
  { exact: ["a", "s", "h"], misplaced: ["b"] },
  { exact: ["exact"], misplaced: ["misplaced"] },
];
const PEG_MARKS = {
  G: [...NAMES.green, "2", "exact", "correct", "🟧"],
  Y: [...NAMES.yellow, "1", "misplaced", "present", "🟦", "🟪"],
  B: ["b", "x", "0", "-", ".", "_", "grey", "gray", "black", "white", "absent", "⬛", "⬜"],
};
const HOLES = [".", "_", "-"];
const GAP = /^[\s,;:=()[\]]$/;

/** How a player writes feedback: their words for the counts, and what two bare numbers mean. */
function readNotation(marksText = "", countsText = "") {
  const marks = marksText.includes(",")
    ? marksText.split(",").map((mark) => mark.trim())
    : splitNames(marksText);
  const counts = splitNames(countsText);
  const areDifferent = !marks.includes("") && new Set(marks).size === marks.length;
  if (marks.length === 1 || marks.length > 3 || !areDifferent) {
    throw badInput(
      "name two different marks, for exact and misplaced, and perhaps a third for absent",
    );
  }
  const known = ["exact", "misplaced", "total"].filter((name) => counts.includes(name));
  if (counts.length > 0 && (counts.length !== 2 || known.length !== 2)) {
    throw badInput("the counts are two of exact, misplaced and total");
  }
  return { marks, counts };
}

/** The feedback's key, such as "1,2" or "BBYBG". */
function readFeedback(rules, typed, notation) {
  const text = plainText(typed);
  const refuse = (why, ...remedies) => {
    throw badInput(`the feedback '${typed.trim()}' ${why}`, ...remedies);
  };
  if (text.toLowerCase() === "win") return rules.key(rules.win);
  if (rules.hasMarks) return readMarks(rules, text, notation.marks, refuse);
  const hasLetters = rules.words || rules.colors > DIGITS.length;
  const marks = tokensOf(text, namesOfMarks([]))?.filter(({ spelling }) => !/\d/.test(spelling));
  if (hasLetters && notation.marks.length === 0 && marks?.length === rules.pegs) {
    refuse("looks like Wordle's marks, but this game gives counts", {
      when: "if each letter gets a mark",
      option: "feedback",
      value: "per-peg",
    });
  }
  const counts =
    bareCounts(rules, text, notation, refuse) ?? namedCounts(rules, text, notation.marks, refuse);
  return keyOf(rules, counts, refuse);
}

const plainText = (text) =>
  text.normalize("NFKC").replaceAll("\ufe0f", "").replace(/[−–—]/g, "-").trim();
const ownMarks = (value) => ({ when: "if you write marks of your own", option: "marks", value });

/** Each of a player's marks with its other names. Marks such as X and x have none. */
function namesOfOwn(marks) {
  const isCased = new Set(marks.map((mark) => mark.toLowerCase())).size < marks.length;
  return marks.map(plainText).map((mark) => {
    const name = mark.toLowerCase();
    return isCased ? [mark] : (Object.values(NAMES).find((all) => all.includes(name)) ?? [name]);
  });
}

/**
 * Cuts text into { spelling, meaning }, taking the longest known name at each place. `names` is a
 * list of [name, meaning], where a later entry overrides an earlier one. Digits that are no name
 * are a number, which means itself. The result is null if any of the text is left over.
 */
function tokensOf(text, names) {
  const meanings = new Map(names);
  const longestFirst = [...meanings.keys()].sort((one, other) => other.length - one.length);
  const tokens = [];
  for (let rest = text; rest;) {
    const begins = (name) => rest.slice(0, name.length).toLowerCase() === name;
    const name = longestFirst.find((each) => rest.startsWith(each)) ?? "";
    const longest = longestFirst.find((each) => each.length > name.length && begins(each)) ?? name;
    const spelling = rest.slice(0, longest.length) || /^(\d+|\?)/.exec(rest)?.[0];
    if (spelling) tokens.push({ spelling, meaning: meanings.get(longest) ?? spelling });
    else if (!GAP.test(rest[0])) return null;
    rest = rest.slice(spelling?.length ?? 1);
  }
  return tokens;
}

/** Two spellings of what would be one mark, as in BB-- or y...Y, were probably meant to differ. */
function twoSpellings(tokens) {
  const spelled = ({ spelling }) => (lengthOf(spelling) > 1 ? spelling.toLowerCase() : spelling);
  for (const one of tokens) {
    const differs = (other) => other.meaning === one.meaning && spelled(other) !== spelled(one);
    if (tokens.some(differs)) return [one.spelling, tokens.find(differs).spelling];
  }
  return null;
}

const namesWith = (meaning, names) => names.map((name) => [name, meaning]);

function namesOfMarks(own) {
  const declared = namesOfOwn(own).map((names, at) => ["GYB"[at], names]);
  return [...Object.entries(PEG_MARKS), ...declared].flatMap((each) => namesWith(...each));
}

function readMarks(rules, text, own, refuse) {
  const tokens = tokensOf(text, namesOfMarks(own));
  if (!tokens?.every(({ meaning }) => MARKS.includes(meaning))) {
    refuse(
      "cannot be read: write G for exact, Y for misplaced and B for absent",
      ownMarks("+,?,-"),
    );
  }
  const two = twoSpellings(tokens);
  if (two) refuse(`has ${two.join(" and ")}, which would be the same mark`, ownMarks(two.join()));
  if (tokens.length !== rules.pegs) {
    refuse(`has ${counted(tokens.length, "mark")}, not ${rules.pegs}`);
  }
  return tokens.map(({ meaning }) => meaning).join("");
}

/** Numbers with no names, as in 1,2 or 12 or 1,? or 0. The result is null for anything else. */
function bareCounts({ countNames, feedback, pegs }, given, notation, refuse) {
  if (notation.marks.some((mark) => /\d/.test(mark))) return null; // then digits are a row of pegs
  const text = given.replace(/^[([]\s*(.*?)\s*[)\]]$/, "$1");
  if (/^(0|none)$/i.test(text)) return countNames.map(() => "0");
  if (countNames.length === 1) {
    const label = feedback === "exact" ? "(?:likeness[ =:]*)?" : "";
    return new RegExp(`^${label}(\\d+)(?: ?/ ?${pegs})?$`, "i").exec(text)?.slice(1) ?? null;
  }
  const pair = /^(\d+|\?)(?: *[,/] *| +)(\d+|\?)$/.exec(text) ?? /^(\d)(\d)$/.exec(text);
  if (!pair || (text.length === 2 && pegs >= 10)) return null;
  if (notation.counts.length === 0) return pair.slice(1);
  const named = Object.fromEntries(notation.counts.map((name, at) => [name, pair[at + 1]]));
  if (!named.total) return [named.exact, named.misplaced];
  if (text.includes("?")) refuse("needs both of its counts, since one of them is the total");
  const { exact, misplaced, total } = named;
  return [exact ?? total - misplaced, misplaced ?? total - exact];
}

/** Counts such as 1A2B or BWW. Every convention that can read the text must read it alike. */
function namedCounts(rules, text, own, refuse) {
  const [exact, misplaced] = namesOfOwn(own);
  const conventions = exact ? [{ exact, misplaced, pegs: true }] : CONVENTIONS;
  const isPair = rules.countNames.length === 2;
  const isPossible = ([, near]) => isPair || (rules.feedback === "exact" && near === 0);
  const found = conventions.map((each) => countsUnder(each, text, rules.pegs));
  const readings = [...new Set(found.filter((each) => each && isPossible(each)).map(String))];
  if (!exact && /^[-.\s]+$/.test(text)) {
    const signs = text.replace(/\s/g, "");
    if (signs.includes(".") || signs.length === rules.pegs) {
      refuse("could be empty holes or misplaced pegs: write the counts", ownMarks(`X,${signs[0]}`));
    }
  }
  if (readings.length > 1) refuse(`could be ${readings.join(" or ")}: write the one that you mean`);
  if (readings.length === 0) {
    const examples = isPair ? "1,2 or 1A2B or BWW" : "a number";
    refuse(`cannot be read: use the buttons, or write ${examples}, or win`, ownMarks("R,W"));
  }
  return readings[0].split(",").slice(0, rules.countNames.length);
}

/** The exact and misplaced counts, or null if the text does not follow this convention. */
function countsUnder({ exact, misplaced, pegs: mayBeRow }, text, pegs) {
  const names = [namesWith(".", HOLES), namesWith("E", exact), namesWith("M", misplaced)].flat();
  const tokens = tokensOf(text, names) ?? [];
  const meanings = tokens.map(({ meaning }) => meaning);
  const shape = meanings.map((each) => ("EM.".includes(each) ? each : "n")).join("");
  const count = (meaning) => meanings.filter((each) => each === meaning).length;
  if (mayBeRow && /^[EM.]*[EM][EM.]*$/.test(shape)) {
    // In a row that is too short to show every hole, a dot may be a peg.
    const isClear = (count(".") === 0 || shape.length === pegs) && !twoSpellings(tokens);
    return isClear ? [count("E"), count("M")] : null;
  }
  const isNameFirst = /^([EM]n){1,2}$/.test(shape);
  // A sign after its number, as in 1,- more likely stands for a count that is missing.
  const isNumberFirst = /^(n[EM]){1,2}$/.test(shape) && !/[+-]/.test(text);
  if ((!isNameFirst && !isNumberFirst) || count("E") > 1 || count("M") > 1) return null;
  const numberOf = (name) =>
    count(name) ? meanings[shape.indexOf(name) + (isNameFirst ? 1 : -1)] : 0;
  return [numberOf("E"), numberOf("M")];
}

/** A count stays unknown only if it could have several values. */
function keyOf(rules, given, refuse) {
  const { pegs, feedback } = rules;
  const counts = given.map((count) => (count === "?" ? count : Number(count)));
  const isWin = feedback !== "total" && counts[0] === pegs && !(counts[1] && counts[1] !== "?");
  if (isWin) return rules.key(rules.win);
  const rows = rules.outcomesOf(counts.join()).map((each) => rules.counts[each]);
  if (rows.length === 0) {
    const naive = { when: "if repeats are scored naively", option: "feedback", value: "naive" };
    const remedies = same(counts, [pegs - 1, 1]) ? [naive] : [];
    refuse(`is impossible with ${counted(pegs, termsOf(rules).peg)}`, ...remedies);
  }
  return rows[0].map((count, at) => (rows.every((row) => row[at] === count) ? count : "?")).join();
}
