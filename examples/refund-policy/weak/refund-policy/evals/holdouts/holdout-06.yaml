holdout: true
input:
  prompt: "$refund-policy A $750 bicycle arrived last week with a cracked frame."
judge:
  type: rule_based
  success:
    - output_matches: { all: ['(?i)^\W*ESCALATE'] }
