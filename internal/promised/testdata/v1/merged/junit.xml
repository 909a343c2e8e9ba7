<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="surety" tests="18" failures="3" errors="2">
  <testsuite name="check" tests="1" failures="1" errors="0" skipped="0">
    <testcase classname="check" name="outcome" time="0.000">
      <failure message="2 of 13 results failed"></failure>
    </testcase>
  </testsuite>
  <testsuite name="results" tests="13" failures="2" errors="1" skipped="0">
    <testcase classname="results" name="model:tank" time="0.000"></testcase>
    <testcase classname="results" name="invariant:tank/neverOverflows" time="0.008"></testcase>
    <testcase classname="results" name="invariant:tank/neverFull" time="0.008">
      <failure message="neverFull is violated after 2 steps">0. init&#xA;     level = 0&#xA;1. fill n=1&#xA;     level = 1&#xA;2. fill n=2&#xA;     level = 3&#xA;surety check --model tank --only invariant --seed 7</failure>
    </testcase>
    <testcase classname="results" name="witness:tank/full" time="0.008"></testcase>
    <testcase classname="results" name="defect:tank/stepUnguarded" time="0.014"></testcase>
    <testcase classname="results" name="replay:tank" time="0.037"></testcase>
    <testcase classname="results" name="test:./tank:TestDrain" time="0.033"></testcase>
    <testcase classname="results" name="test:./tank:TestFits" time="0.062"></testcase>
    <testcase classname="results" name="feature:calc" time="2.555">
      <error message="it rests on a manual stamp, which no run can repeat: RULE-2">surety check --only feature:calc --profile nightly --seed=7</error>
    </testcase>
    <testcase classname="results" name="corpus:four" time="0.000"></testcase>
    <testcase classname="results" name="mutant:overflow-allowed" time="1.967"></testcase>
    <testcase classname="results" name="generated:./calc" time="2.329">
      <failure message="1 of 3 mutants in ./calc survived or are uncovered">survived, line 5: calc/calc.go:Small:boundary:24f7373808&#xA;@@ -5,1 +5,1 @@&#xA;-func Small(n int) bool { return n &lt; 10 }&#xA;+func Small(n int) bool { return n &lt;= 10 }&#xA;&#xA;surety check --only generated:./calc --profile nightly --seed=7</failure>
    </testcase>
    <testcase classname="results" name="replay-kills:./calc" time="2.329"></testcase>
  </testsuite>
  <testsuite name="claims" tests="4" failures="0" errors="1" skipped="0">
    <testcase classname="claims" name="never-overflows" time="0.000"></testcase>
    <testcase classname="claims" name="drains" time="0.000"></testcase>
    <testcase classname="claims" name="fits" time="0.000"></testcase>
    <testcase classname="claims" name="doubles" time="0.000">
      <error message="incomplete: feature:calc is inconclusive">Numbers double.</error>
    </testcase>
  </testsuite>
</testsuites>
