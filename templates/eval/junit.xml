<?xml version="1.0" encoding="UTF-8"?>
<testsuites tests="{{ length(cases) }}" failures="{{ failures }}" errors="{{ errors }}" time="{{ seconds }}">
  <testsuite name="{{ xml(skill) }}" tests="{{ length(cases) }}" failures="{{ failures }}" errors="{{ errors }}" skipped="{{ skipped }}" time="{{ seconds }}" timestamp="{{ xml(started) }}">
    {% for case in cases %}
    <testcase name="{{ xml(case.id) }}" classname="{{ xml(skill) }}" time="{{ case.seconds }}">
      {% if case.status == "FAIL" %}
      <failure type="AssertionFailure" message="{{ xml(case.message) }}">{{ xml(case.details) }}</failure>
      {% else if case.status == "ERROR" %}
      <error type="ExecutionError" message="{{ xml(case.message) }}">{{ xml(case.details) }}</error>
      {% else if case.status == "SKIP" %}
      <skipped message="{{ xml(case.message) }}"/>
      {% endif %}
    </testcase>
    {% endfor %}
  </testsuite>
</testsuites>
