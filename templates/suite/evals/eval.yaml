# Run this with `hone eval run`. Add --baseline to see what the skill adds.
schema_version: v1alpha1
environment:
  type: none
engine:
  name: hone # Free, on a model of Ollama's. Or claude_code, codex, opencode or qwen_code.
cases:
  files:
    - evals/cases/typical-request.yaml
    - evals/cases/unrelated-request.yaml
