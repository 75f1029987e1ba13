// How likely each secret is. A choice of game holds its weights as pairs of a code and a number.

const RARE = 0.01; // the weight that is offered for guess words, against 1 for a listed word
const HEAVIEST = 1e100; // so that sums of weights stay finite

/** The pairs in pasted text: a list of words with their numbers, or a code and a number a line. */
function pastedWeights(text, areWords) {
  const lineEntry = (line) => {
    const [, word, number] = /^(.*?)[\s,;:=]+([^\s,;:=]+)$/.exec(line) ?? [];
    return isNumber(number) ? { word: splitNames(word).join(" "), number } : { word: line };
  };
  const lines = text.split("\n").map((line) => line.trim());
  const entries = areWords ? pastedEntries(text) : lines.filter(Boolean).map(lineEntry);
  const bare = entries.find(({ number }) => number === undefined);
  if (bare) throw badInput(`'${bare.word}' needs one number after it, to be its weight`);
  return entries.map(({ word, number }) => [word, Number(number)]);
}

/** The game with its `weights` and `default_weight`, as a strategy file has them. */
function weighted(rules, { weights: pairs = [], default_weight, guess_weight }) {
  const { words, guess_words = [], ...game } = rules.game;
  const isMerged = guess_weight !== undefined && guess_words.length > 0;
  if (pairs.length === 0 && !isMerged) return rules.game;
  const numbers = [...pairs.map(([, number]) => number), default_weight ?? 0, guess_weight ?? 0];
  if (!numbers.every((number) => number >= 0 && number <= HEAVIEST)) {
    throw badInput(`a weight is a number from 0 to ${HEAVIEST}`);
  }
  const secrets = isMerged ? [...words, ...guess_words].sort() : words;
  const weights = weightsByCode(rules, pairs, secrets && new Set(secrets));
  if (isMerged) {
    for (const word of words) if (!weights.has(word)) weights.set(word, default_weight ?? 1);
  }
  const others = (secrets?.length ?? rules.secretCount) - weights.size;
  const rest = isMerged ? guess_weight : default_weight;
  if (others > 0 && rest === undefined) {
    const remedy = { when: "if they may be the secret", option: "default_weight", value: 1 };
    throw badInput(`there is no weight for ${counted(others, termsOf(rules).code)}`, remedy);
  }
  if (sum([...weights.values()]) + (others && rest) === 0) {
    throw badInput("every weight is 0, so no secret is possible");
  }
  return {
    ...(isMerged ? { ...game, words: secrets } : rules.game),
    weights: Object.fromEntries(weights),
    ...(others > 0 && { default_weight: rest }),
  };
}

/** A list of frequencies is usually longer than the game's, so its other words are passed over. */
function weightsByCode(rules, pairs, words) {
  const weights = new Map();
  for (const [text, number] of pairs) {
    const plain = plainLetters(rules, text);
    const code = words
      ? [plain, plain.toLowerCase(), plain.toUpperCase()].find((each) => words.has(each))
      : readSecret(rules, text);
    if (code === undefined) continue;
    if ((weights.get(code) ?? number) !== number) throw badInput(`'${code}' has two weights`);
    weights.set(code, number);
  }
  return weights;
}

function readSecret(rules, text) {
  const { code } = readCode(rules, text);
  const isSecret = (rules.repeats || new Set(code).size === code.length) && code[0] !== rules.zero;
  if (isSecret) return rules.write(code);
  throw badInput(`'${text}' has a weight, but cannot be the secret under these rules`);
}
