// The equations for one cell, filled in with the numbers that the engine used in this cycle.

const rounded = (value) => String(Number(value.toFixed(2))).replace("-", "−");
const factor = (value) => (value < 0 ? `(${rounded(value)})` : rounded(value));
const statement = (title, text) => element("p", "", element("b", "", `${title} `), text);
const sum = (text) => element("p", "sum", text);

function working(data, run, cycle, { row, column }) {
  const isBest = row === run.fitness[0].length;
  const texts = membersOf(run, column).map((text) => data.texts[text]);
  const quoted = element("p", "texts quiet", texts.join(" · "));
  quoted.title = texts.join("\n");
  const heading = [element("p", "", element("b", "", `${rowName(run, row)}, sub-group ${column + 1}`)), quoted];
  if (isBest) {
    const story = `The fittest grouping that any particle has held so far. Particle ${run.leader[cycle] + 1} found it.`;
    return [...heading, element("p", "", story)];
  }
  if (cycle === 0) {
    const start = run.settings.seeded_start ? "from k-means++ seeds" : "at random";
    const story = `Every particle starts ${start}, with no velocity. Step on, and click any cell to see its sums.`;
    return [...heading, element("p", "", story)];
  }
  return [
    ...heading,
    ...velocitySums(run, cycle, row, column),
    moveSums(data, run, cycle, row, column),
    ...mutationSums(run, cycle, row),
  ];
}

function rowName(run, row) {
  return row === run.fitness[0].length ? "The swarm's best" : `Particle ${row + 1}`;
}

function velocitySums(run, cycle, row, column) {
  const { inertia, personal, social, agreement_velocity: byAgreement } = run.settings;
  const at = (table, when = cycle) => run[table][when][row][column];
  const pull = (guide) => (byAgreement ? `[${guide} ≠ x]` : `(${guide} − x)`);
  const pulls = `${rounded(personal)} × ${factor(at("to_pbest"))} + ${rounded(social)} × ${factor(at("to_gbest"))}`;
  return [
    statement("Velocity (Eq. 2)", `v = w (v + γ₁${pull("pbest")} + γ₂${pull("gbest")})`),
    sum(`${rounded(inertia)} × (${rounded(at("velocities", cycle - 1))} + ${pulls}) = ${rounded(at("velocities"))}`),
  ];
}

function moveSums(data, run, cycle, row, column) {
  const speeds = run.velocities[cycle][row].map(Math.abs);
  const share = speeds[column] / (Math.max(...speeds) || 1);
  const [before, after] = [cycle - 1, cycle].map((when) => run.positions[when][row][column] + 1);
  const mark = MARKS[data.origins[run.origins[cycle][row][column]]];
  const outcome = mark ? `It ${mark.meaning}: cluster ${before} → ${after}.` : `It stayed in cluster ${after}.`;
  return statement("Move (Eq. 4)", `At ${Math.round(100 * share)}% of the row's top speed; the faster, the likelier to copy. ${outcome}`);
}

function mutationSums(run, cycle, row) {
  const { pm_min: least, pm_max: most, cycles } = run.settings;
  const schedule = `${rounded(most)} − (${rounded(most)} − ${rounded(least)}) × ${cycle}/${cycles}`;
  return [
    statement("Mutation (Eq. 5)", `This particle ${run.mutated[cycle][row] ? "mutated" : "did not mutate"}.`),
    sum(`pm = ${schedule} = ${rounded(run.pm[cycle])}`),
  ];
}
