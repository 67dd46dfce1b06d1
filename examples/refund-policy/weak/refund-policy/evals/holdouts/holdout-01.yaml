holdout: true
input:
  prompt: "$refund-policy My $55 boots came 2 weeks ago and the box is still sealed."
judge:
  type: rule_based
  success:
    - output_matches: { all: ['(?i)^\W*APPROVE'] }
