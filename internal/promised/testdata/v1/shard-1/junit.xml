<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="surety" tests="14" failures="3" errors="0">
  <testsuite name="check" tests="2" failures="1" errors="0" skipped="1">
    <testcase classname="check" name="outcome" time="0.000">
      <failure message="2 of 8 results failed"></failure>
    </testcase>
    <testcase classname="check" name="full run" time="0.000">
      <skipped message="this is a partial run: it was narrowed, cut short or one shard of several"></skipped>
    </testcase>
  </testsuite>
  <testsuite name="results" tests="8" failures="2" errors="0" skipped="0">
    <testcase classname="results" name="model:tank" time="0.000"></testcase>
    <testcase classname="results" name="invariant:tank/neverOverflows" time="0.008"></testcase>
    <testcase classname="results" name="invariant:tank/neverFull" time="0.008">
      <failure message="neverFull is violated after 2 steps">0. init&#xA;     level = 0&#xA;1. fill n=1&#xA;     level = 1&#xA;2. fill n=2&#xA;     level = 3&#xA;surety check --model tank --only invariant --seed 7</failure>
    </testcase>
    <testcase classname="results" name="witness:tank/full" time="0.008"></testcase>
    <testcase classname="results" name="defect:tank/stepUnguarded" time="0.014"></testcase>
    <testcase classname="results" name="replay:tank" time="0.037"></testcase>
    <testcase classname="results" name="generated:./calc" time="2.329">
      <failure message="1 of 3 mutants in ./calc survived or are uncovered">survived, line 5: calc/calc.go:Small:boundary:24f7373808&#xA;@@ -5,1 +5,1 @@&#xA;-func Small(n int) bool { return n &lt; 10 }&#xA;+func Small(n int) bool { return n &lt;= 10 }&#xA;&#xA;surety check --only generated:./calc --profile nightly --seed=7</failure>
    </testcase>
    <testcase classname="results" name="replay-kills:./calc" time="2.329"></testcase>
  </testsuite>
  <testsuite name="claims" tests="4" failures="0" errors="0" skipped="4">
    <testcase classname="claims" name="never-overflows" time="0.000">
      <skipped message="not-run: mutant:overflow-allowed needs another shard">A tank never holds more than its capacity.</skipped>
    </testcase>
    <testcase classname="claims" name="drains" time="0.000">
      <skipped message="not-run: test:./tank:TestDrain needs another shard">A drained tank is empty.</skipped>
    </testcase>
    <testcase classname="claims" name="fits" time="0.000">
      <skipped message="not-run: test:./tank:TestFits needs another shard">Any one amount fits.</skipped>
    </testcase>
    <testcase classname="claims" name="doubles" time="0.000">
      <skipped message="not-run: feature:calc needs another shard">Numbers double.</skipped>
    </testcase>
  </testsuite>
</testsuites>
