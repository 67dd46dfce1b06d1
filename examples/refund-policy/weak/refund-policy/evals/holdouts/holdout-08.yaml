holdout: true
input:
  prompt: "$refund-policy I would like my money back for a $28 scarf, still in its wrapping."
judge:
  type: rule_based
  success:
    - output_matches: { all: ['(?i)^\W*ASK'] }
