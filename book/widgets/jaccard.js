// J_m of two topics, as d moves.
const { words, counts, choices, start } = data;
const totals = counts.map(sum);
const [input, caption] = slider(live, { min: 0, max: choices.length - 1, value: choices.indexOf(start) }, update);
const output = add(live, "output");
const grid = add(live, "div", { class: "lp-grid" });

function update() {
  const d = choices[input.value];
  caption.textContent = `d = ${d}`;
  grid.replaceChildren();
  for (const title of ["word", "topic 1", "topic 2", "counts in"]) add(grid, "b", {}, title);
  let both = 0;
  let either = 0;
  words.forEach((word, v) => {
    const passes = counts.map((row, i) => row[v] * d > totals[i]);
    add(grid, "span", {}, word);
    passes.forEach((ok, i) => add(grid, "span", { class: ok ? "lp-in" : "" }, counts[i][v] + (ok ? " ✓" : "")));
    add(grid, "span", {}, ["neither", "one", "both"][sum(passes)]);
    both += sum(passes) === 2;
    either += sum(passes) > 0;
  });
  const similarity = either ? both / either : 0;
  const [first, second] = totals.map((total) => (total / d).toFixed(2));
  output.textContent = `The bounds are ${first} and ${second}. Words in both: ${both}. In either: ${either}. `
    + `The similarity is ${similarity.toFixed(2)}.`;
  root.computed = { d, similarity };
}
update();
