<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="surety" tests="11" failures="0" errors="3">
  <testsuite name="check" tests="2" failures="0" errors="1" skipped="1">
    <testcase classname="check" name="outcome" time="0.000">
      <error message="not every result is conclusive"></error>
    </testcase>
    <testcase classname="check" name="full run" time="0.000">
      <skipped message="this is a partial run: it was narrowed, cut short or one shard of several"></skipped>
    </testcase>
  </testsuite>
  <testsuite name="results" tests="5" failures="0" errors="1" skipped="0">
    <testcase classname="results" name="test:./tank:TestDrain" time="0.033"></testcase>
    <testcase classname="results" name="test:./tank:TestFits" time="0.062"></testcase>
    <testcase classname="results" name="feature:calc" time="2.555">
      <error message="it rests on a manual stamp, which no run can repeat: RULE-2">surety check --only feature:calc --profile nightly --seed=7</error>
    </testcase>
    <testcase classname="results" name="corpus:four" time="0.000"></testcase>
    <testcase classname="results" name="mutant:overflow-allowed" time="1.967"></testcase>
  </testsuite>
  <testsuite name="claims" tests="4" failures="0" errors="1" skipped="1">
    <testcase classname="claims" name="never-overflows" time="0.000">
      <skipped message="not-run: invariant:tank/neverOverflows needs another shard">A tank never holds more than its capacity.</skipped>
    </testcase>
    <testcase classname="claims" name="drains" time="0.000"></testcase>
    <testcase classname="claims" name="fits" time="0.000"></testcase>
    <testcase classname="claims" name="doubles" time="0.000">
      <error message="incomplete: feature:calc is inconclusive">Numbers double.</error>
    </testcase>
  </testsuite>
</testsuites>
