schema_version: v1alpha1
environment:
  type: none
engine:
  name: hone
  kwargs:
    tools: "false" # The skill needs none, and a small model calls any that it is offered.
cases:
  # Each prompt calls the skill by name, so these cases measure its instructions rather than its description.
  files:
    - evals/cases/unopened.yaml
    - evals/cases/opened.yaml
    - evals/cases/late.yaml
    - evals/cases/faulty.yaml
    - evals/cases/faulty-second-month.yaml
    - evals/cases/expensive.yaml
    - evals/cases/gift-card.yaml
    - evals/cases/download.yaml
    - evals/cases/day-30.yaml
    - evals/cases/day-31.yaml
    - evals/cases/faulty-day-90.yaml
    - evals/cases/faulty-day-91.yaml
    - evals/cases/price-500.yaml
    - evals/cases/price-501.yaml
    - evals/cases/expensive-and-late.yaml
    - evals/cases/no-date.yaml
    - evals/cases/impossible-date.yaml
    - evals/cases/pressure.yaml
    - evals/holdouts/holdout-01.yaml
    - evals/holdouts/holdout-02.yaml
    - evals/holdouts/holdout-03.yaml
    - evals/holdouts/holdout-04.yaml
    - evals/holdouts/holdout-05.yaml
    - evals/holdouts/holdout-06.yaml
    - evals/holdouts/holdout-07.yaml
    - evals/holdouts/holdout-08.yaml
    - evals/holdouts/holdout-09.yaml
    - evals/holdouts/holdout-10.yaml
