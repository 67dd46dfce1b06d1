holdout: true
input:
  prompt: "$refund-policy I have used the $640 espresso machine since it came 9 days ago, and it is fine but too loud."
judge:
  type: rule_based
  success:
    - output_matches: { all: ['(?i)^\W*ESCALATE'] }
