// The form of a game's rules. It shows a choice of game, and reads one back.

const TEXT_FIELDS = ["symbols", "marks", "counts", "guesses", "feedback", "accents"];
const NUMBER_FIELDS = ["pegs", "colors", "max_guesses", "default_weight", "guess_weight"];
const SWITCHES = ["repeats", "leading_zero"];

class GameForm {
  element = byId("custom");
  fields = this.element.elements;

  constructor() {
    const { fields } = this;
    this.element.classList.toggle("fixed", Boolean(DATA.strategy));
    byId("tries").classList.toggle("rule", Boolean(DATA.strategy?.max_guesses));
    this.element.oninput = ({ target }) => this.draw(target === fields.words);
    this.swatches = SWATCHES.map((name) => {
      const [paint, ink] = DATA.paints[name];
      const look = { title: name, "aria-label": name, "--paint": paint, "--ink": ink };
      const onclick = () => this.toggleColor(name);
      return element("button.swatch", { type: "button", ...look, onclick });
    });
    fill(byId("swatches"), this.swatches);
  }

  /** For one of the WORD_GAMES, the form asks only for its words. */
  show(keywords, wordGame) {
    const { fields, element: form } = this;
    const given = { pegs: 4, colors: 6, ...USUAL, ...keywords };
    for (const name of [...TEXT_FIELDS, ...NUMBER_FIELDS]) fields[name].value = given[name] ?? "";
    for (const name of SWITCHES) fields[name].checked = given[name];
    for (const name of ["words", "guess_words"]) fields[name].value = given[name]?.join(" ") ?? "";
    if (given.words && !keywords.pegs) fields.pegs.value = commonestLength(given.words);
    fields.weights.value = given.weights?.map((pair) => pair.join(" ")).join("\n") ?? "";
    fields.numbers_weigh.checked = false;
    fields.hard.checked = given.guesses === "hard";
    if (fields.hard.checked) fields.guesses.value = USUAL.guesses;
    this.wordGame = wordGame;
    form.className = form.className.replace(/ only-\S+/g, "");
    if (wordGame) form.classList.add("only-words", `only-${wordGame}`);
    byId("lists").open = Boolean(wordGame || given.words);
    byId("likelihood").open = Boolean(given.weights) || given.guess_weight !== undefined;
    form.hidden = false;
    this.draw();
  }

  /** Shows the reason if the work is refused. */
  attempt(work) {
    try {
      say(byId("custom-problem"));
      work();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      say(byId("custom-problem"), describeFailure(error));
    }
  }

  toggleColor(name) {
    const names = this.colorNames();
    const others = names.filter((other) => colorName(other) !== name);
    const chosen = others.length < names.length ? others : [...names, name];
    this.fields.symbols.value = chosen.join(", ") + (chosen.length === 1 ? "," : "");
    this.draw();
  }

  /** One word alone is a row of symbols, such as RGBYOP, unless it is a colour. */
  colorNames() {
    const { value } = this.fields.symbols;
    const names = symbolNames(value);
    return names.length === 1 && !value.includes(",") && !colorName(names[0]) ? [] : names;
  }

  /** A preset's name, or only the keywords that are unusual, to keep the address short. */
  choice() {
    const isInUse = (name) => !this.fields[name].closest(":disabled, .fixed .rule, label[hidden]");
    const valued = (names, read) =>
      names.filter(isInUse).map((name) => [name, read(this.fields[name])]);
    const given = Object.fromEntries([
      ...valued(NUMBER_FIELDS, ({ value }) => value && Number(value)),
      ...valued(SWITCHES, ({ checked }) => checked),
      ...valued(TEXT_FIELDS, ({ value }) => value.trim()),
    ]);
    if (isInUse("hard") && this.fields.hard.checked) given.guesses = "hard";
    if (isInUse("words")) Object.assign(given, this.lists(given.pegs));
    if (given.accents === "") {
      throw badInput("some of these words have accents: say whether your game tells é from e");
    }
    const matters = ([name, value]) => value !== (USUAL[name] ?? "") && value.length !== 0;
    const keywords = Object.fromEntries(Object.entries(given).filter(matters));
    if (keywords.weights === undefined) delete keywords.default_weight;
    return Object.keys(DATA.presets).find((name) => same(DATA.presets[name], keywords)) ?? keywords;
  }

  /** Only what the game uses of the pasted text, as all of it goes into the address. */
  lists(pegs) {
    const { fields } = this;
    const isKept = (word) => lengthOf(word) === pegs;
    const [all, more] = [this.wordsIn(fields.words), this.wordsIn(fields.guess_words)];
    if (this.wordGame && all.length === 0) throw badInput("paste the words first");
    const words = all.filter(isKept);
    const source = fields.numbers_weigh.checked ? fields.words : fields.weights;
    const weights = pastedWeights(source.value, all.length > 0);
    if (all.length === 0) return { guess_words: more, weights };
    if (words.length === 0) throw badInput(`the list has no word of ${counted(pegs, "letter")}`);
    const secrets = new Set(words);
    const known = new Set([...words, ...more].map((word) => unaccented(word.toLowerCase())));
    return {
      words,
      guess_words: more.filter((word) => isKept(word) && !secrets.has(word)),
      weights: weights.filter(([word]) => known.has(unaccented(word.toLowerCase()))),
    };
  }

  wordsIn(field) {
    return [...new Set(pastedEntries(field.value).map(({ word }) => word))];
  }

  /** Shows only the fields that apply. A newly pasted list sets the length of the words. */
  draw(isNewList = false) {
    const { fields } = this;
    let [entries, more] = [[], []];
    this.attempt(() => {
      entries = pastedEntries(fields.words.value);
      more = this.wordsIn(fields.guess_words);
    });
    const words = [...new Set(entries.map(({ word }) => word))];
    const hasWords = words.length > 0;
    if (isNewList && hasWords) fields.pegs.value = lengthFor(this.wordGame, words);
    const offer = (name, applies) => (fields[name].closest("label").hidden = !applies);
    const hasNumbers = entries.some(({ number }) => number !== undefined);
    fields.numbers_weigh.checked &&= hasNumbers;
    offer("numbers_weigh", hasNumbers);
    offer("accents", hasAccents([...words, ...more].join("")));
    offer("hard", fields.feedback.value === "per-peg");
    offer("guess_weight", more.length > 0);
    fields.weights.disabled = fields.numbers_weigh.checked;
    fields.guesses.disabled = fields.feedback.value === "per-peg" && fields.hard.checked;
    for (const name of ["symbols", ...SWITCHES]) fields[name].disabled = hasWords;
    byId("naming").hidden = DATA.strategy ? !canRename(DATA.strategy.game) : hasWords;
    fields.colors.disabled = hasWords || Boolean(fields.symbols.value.trim());
    say(byId("word-count"), hasWords ? this.describeList(words, hasNumbers) : "");

    const names = this.colorNames().map(colorName);
    if (names.length > 0) fields.colors.value = names.length;
    this.swatches.forEach((swatch, at) => {
      swatch.textContent = names.indexOf(SWATCHES[at]) + 1 || "";
      swatch.setAttribute("aria-pressed", names.includes(SWATCHES[at]));
    });
  }

  describeList(words, hasNumbers) {
    const { pegs, feedback, numbers_weigh } = this.fields;
    const kept = words.filter((word) => lengthOf(word) === Number(pegs.value)).length;
    const others = `; ${figure(words.length - kept)} of other lengths will be left out`;
    const lines = [
      `${counted(kept, "word")} of ${pegs.value} letters${kept < words.length ? others : ""}.`,
      hasNumbers && !numbers_weigh.checked && "Their numbers are not used: all are equally likely.",
      feedback.value === USUAL.feedback && "For Wordle, set Feedback to “A mark for each peg”.",
    ];
    return lines.filter(Boolean).join(" ");
  }
}

/** A dictionary pasted for Wordle is there for its five-letter words, if it has more than a few. */
function lengthFor(wordGame, words) {
  const usual = WORD_GAMES[wordGame]?.pegs;
  const share = countOf(usual, words.map(lengthOf)) / words.length;
  return share > 0.01 ? usual : commonestLength(words);
}
