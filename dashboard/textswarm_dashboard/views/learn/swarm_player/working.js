// The equations for one cell, filled in with the numbers that the engine used in this cycle.

const INVITATION = "Click any particle's cell to see the sums behind its move.";

const rounded = (value) => String(Number(value.toFixed(2))).replace("-", "−");
const factor = (value) => (value < 0 ? `(${rounded(value)})` : rounded(value));
const statement = (title, text) => element("p", "", element("b", "", `${title} `), text);
const plain = (text) => element("p", "", text);
const sum = (text) => element("p", "sum", text);

function working(data, run, cycle, { row, column }) {
  const isBest = row === run.fitness[0].length;
  const texts = membersOf(run, column).map((text) => data.texts[text]);
  const quoted = element("p", "texts quiet", texts.join(" · "));
  quoted.title = texts.join("\n");
  const heading = [element("p", "", element("b", "", `${rowName(run, row)}, sub-group ${column + 1}`)), quoted];
  if (isBest) {
    const finder = `Particle ${run.leader[cycle] + 1} found it.`;
    return [...heading, plain(`The fittest grouping so far. ${finder}`), plain(INVITATION)];
  }
  if (cycle === 0) {
    const start = run.settings.seeded_start ? "from k-means++ seeds" : "at random";
    const particle = "A particle is one guess at the clusters: a colour for each sub-group of close texts.";
    return [...heading, plain(`${particle} They all start ${start}.`), plain(`Press Play. ${INVITATION}`)];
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
  const terms = [
    rounded(at("velocities", cycle - 1)),
    `${rounded(personal)} × ${factor(at("to_pbest"))}`,
    `${rounded(social)} × ${factor(at("to_gbest"))}`,
  ];
  return [
    statement("Velocity (Eq. 2)", `v = w (v + γ₁${pull("pbest")} + γ₂${pull("gbest")}), for cluster x`),
    sum(`${rounded(inertia)} × (${terms.join(" + ")}) = ${rounded(at("velocities"))}`),
  ];
}

function moveSums(data, run, cycle, row, column) {
  const speeds = run.velocities[cycle][row].map(Math.abs);
  const share = speeds[column] / (Math.max(...speeds) || 1);
  const [before, after] = [cycle - 1, cycle].map((when) => run.positions[when][row][column] + 1);
  const mark = MARKS[data.origins[run.origins[cycle][row][column]]];
  const outcome = mark ? `${mark.meaning}: cluster ${before} → ${after}` : `stayed in cluster ${after}`;
  const speed = `At ${Math.round(100 * share)}% of the row's top speed; the faster, the likelier to copy.`;
  return statement("Move (Eq. 4)", `${speed} It ${outcome}.`);
}

function mutationSums(run, cycle, row) {
  const { pm_min: least, pm_max: most, cycles } = run.settings;
  const schedule = `${rounded(most)} − (${rounded(most)} − ${rounded(least)}) × ${cycle}/${cycles}`;
  return [
    statement("Mutation (Eq. 5)", `This particle ${run.mutated[cycle][row] ? "mutated" : "did not mutate"}.`),
    sum(`pm = ${schedule} = ${rounded(run.pm[cycle])}`),
  ];
}
