# The parameters that each profile gives the notebooks. The others keep the small values in their
# parameters cells. Chapters with the same `results` folder share their runs.

quick: # small, and odd, so that no chapter relies on round numbers
  front: &quick {n_runs: 7, n_sweeps: 23, results: quick}
  gibbs: {seed: 7, n_runs: 1, n_sweeps: 275}
  too_little_text: {seed: 7, n_seeds: 7, n_sweeps: 33}
  real_text: {n_runs: 7, n_sweeps: 53, n_variational: 1}
  four_runs: *quick
  prototype: *quick
  does_it_help: *quick
  findings: *quick
  differences: {seed: 7, n_deals: 3, n_runs: 3, n_sweeps: 31}
  measures: {<<: *quick, n_other_runs: 3}
  choosing_k: {n_runs: 3, n_sweeps: 31}
  own_corpus: {n_runs: 7, n_sweeps: 31}
  report: {n_runs: 7, n_sweeps: 31}
  corpus: *quick

default:
  front: &set_0 {n_runs: 100, n_sweeps: 270, results: news}
  gibbs: &gibbs {n_runs: 4, n_sweeps: 540}
  real_text: &real_text {n_runs: 32, n_sweeps: 500, n_variational: 4}
  four_runs: *set_0
  prototype: *set_0
  does_it_help: *set_0
  findings: *set_0
  differences: &differences {n_deals: 30, n_runs: 16, n_sweeps: 200}
  measures: {<<: *set_0, n_runs: 16}
  report: &report {n_runs: 64, n_sweeps: 250}
  corpus: *set_0

paper:
  front: *set_0
  gibbs: *gibbs
  real_text: *real_text
  four_runs: &study {<<: *set_0, n_sets: 100}
  prototype: *set_0
  does_it_help: *study
  findings: *set_0
  differences: *differences
  measures: *set_0
  report: *report
  corpus: *set_0
