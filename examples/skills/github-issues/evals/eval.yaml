# `make demo` runs this with a scripted model and a stand-in for GitHub, which it grants with
# --env GITHUB_API_URL and --env GITHUB_TOKEN.
schema_version: v1alpha1
environment:
  type: none
engine:
  name: hone
cases:
  files:
    - evals/cases/open-issues.yaml
    - evals/cases/missing-issue.yaml
    - evals/cases/unrelated-request.yaml
  parallelism: 2
benchmark:
  enabled: true
