// Chooses the game. While one is being played, nothing changes until "Start this game".

const SWATCHES = [
  ...["red", "green", "blue", "yellow", "orange", "purple", "white", "black", "cyan", "brown"],
  ...["pink", "magenta", "violet", "lime", "turquoise", "navy", "gray", "silver", "gold"],
];

class GamePicker {
  constructor(store) {
    this.store = store;
    this.select = byId("preset");
    this.form = byId("custom");
    this.fields = this.form.elements;
    this.presets = Object.keys(DATA.presets).map((name) => readGame(name));
    this.select.hidden = Boolean(DATA.strategy);
    this.form.classList.toggle("fixed", Boolean(DATA.strategy));
    if (DATA.strategy) byId("start").textContent = "Apply";
    this.select.onchange = () => this.choose(this.select.value);
    byId("change").onclick = () => (this.form.hidden ? this.open(store.state.rules) : this.close());
    byId("keep").onclick = () => this.close();
    this.form.oninput = ({ target }) => {
      const words = target === this.fields.words ? this.pasted().words : [];
      if (words.length > 0) this.fields.pegs.value = commonestLength(words);
      this.drawForm();
    };
    this.form.onsubmit = (event) => {
      event.preventDefault();
      try {
        this.start(readGame(this.choice()));
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        say(byId("custom-problem"), describeFailure(error));
      }
    };
    this.swatches = SWATCHES.map((name) => {
      const [paint, ink] = DATA.paints[name];
      const look = {
        type: "button",
        title: name,
        "aria-label": name,
        "--paint": paint,
        "--ink": ink,
      };
      return element("button.swatch", { ...look, onclick: () => this.toggleColor(name) });
    });
    fill(byId("swatches"), this.swatches);
  }

  choose(name) {
    const { rules, rows, draft } = this.store.state;
    const preset = this.presets.find((each) => each.choice === name);
    if (preset && rows.length === 0 && draft.guess === null) this.start(preset);
    else this.open(preset ?? rules);
  }

  start(rules) {
    this.store.change(withGame(this.store.state, rules));
    this.close();
  }

  open(rules) {
    const { fields } = this;
    for (const name of ["pegs", "colors", "guesses", "feedback"]) fields[name].value = rules[name];
    for (const name of ["repeats", "leading_zero"]) fields[name].checked = rules[name];
    for (const name of ["words", "guess_words"]) fields[name].value = rules[name]?.join(" ") ?? "";
    for (const name of ["marks", "counts"]) fields[name].value = rules.notation[name].join();
    fields.symbols.value = rules.choice.symbols ?? "";
    byId("naming").hidden = Boolean(DATA.strategy) && !canRename(rules);
    byId("in-play").hidden = Boolean(DATA.strategy) || this.store.state.rows.length === 0;
    this.form.hidden = false;
    this.drawForm();
  }

  close() {
    const shape = shapeOf(this.store.state.rules);
    this.select.value = this.presets.find((each) => shapeOf(each) === shape)?.choice ?? "custom";
    this.form.hidden = true;
  }

  toggleColor(name) {
    const names = this.colorNames();
    const chosen = names.includes(name)
      ? names.filter((other) => other !== name)
      : [...names, name];
    this.fields.symbols.value = chosen.join(" ") + (chosen.length === 1 ? "," : "");
    this.drawForm();
  }

  colorNames() {
    const names = splitNames(this.fields.symbols.value);
    return names.length === 1 && !Object.hasOwn(DATA.paints, names[0]) ? [] : names;
  }

  /** A preset's name, or only the keywords that differ from the usual, to keep the address short. */
  choice() {
    const { fields } = this;
    const text = (name) => !fields[name].disabled && fields[name].value.trim();
    const list = (name) => text(name) && pastedEntries(text(name)).map(({ word }) => word);
    const naming = { symbols: text("symbols"), marks: text("marks"), counts: text("counts") };
    const rules = {
      ...{ pegs: Number(text("pegs")), colors: Number(text("colors")) },
      ...{ repeats: fields.repeats.checked, leading_zero: fields.leading_zero.checked },
      ...{ guesses: text("guesses"), feedback: text("feedback") },
      ...{ words: list("words"), guess_words: list("guess_words") },
    };
    const given = Object.entries({ ...(!DATA.strategy && rules), ...naming });
    const matters = ([name, value]) => (name in USUAL ? value !== USUAL[name] : value);
    const keywords = Object.fromEntries(given.filter(matters));
    return Object.keys(DATA.presets).find((name) => same(DATA.presets[name], keywords)) ?? keywords;
  }

  pasted() {
    try {
      const entries = pastedEntries(this.fields.words.value);
      return { words: [...new Set(entries.map(({ word }) => word))] };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return { words: [], problem: describeFailure(error) };
    }
  }

  drawForm() {
    const { fields } = this;
    const { words, problem } = this.pasted();
    const kept = words.filter((word) => lengthOf(word) === Number(fields.pegs.value)).length;
    const others =
      kept < words.length
        ? `; ${figure(words.length - kept)} of other lengths will be left out`
        : "";
    say(
      byId("word-count"),
      words.length > 0 ? `${counted(kept, "word")} of ${fields.pegs.value} letters${others}.` : "",
    );
    for (const name of ["symbols", "repeats", "leading_zero"])
      fields[name].disabled = words.length > 0;
    fields.colors.disabled = words.length > 0 || Boolean(fields.symbols.value.trim());
    const names = this.colorNames();
    if (names.length > 0) fields.colors.value = names.length;
    this.swatches.forEach((swatch, at) => {
      swatch.textContent = names.indexOf(SWATCHES[at]) + 1 || "";
      swatch.setAttribute("aria-pressed", names.includes(SWATCHES[at]));
    });
    say(byId("custom-problem"), problem);
  }

  draw() {
    const { rules } = this.store.state;
    if (rules === this.drawn) return;
    this.drawn = rules;
    const title = `${termsOf(rules).title} solver`;
    document.title = `${title} · mmfast`;
    byId("title").textContent = title;
    byId("rules").textContent = describeRules(rules);
    this.close();
  }
}
