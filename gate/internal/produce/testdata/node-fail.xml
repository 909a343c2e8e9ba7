<?xml version="1.0" encoding="utf-8"?>
<testsuites>
	<testcase name="add" time="0.002080" classname="test"/>
	<testsuite name="cart" time="0.005387" disabled="0" errors="0" tests="3" failures="1" skipped="2" hostname="ci">
		<testcase name="total" time="0.000489" classname="test"/>
		<testsuite name="empty" time="0.003668" disabled="0" errors="0" tests="2" failures="0" skipped="1" hostname="ci">
			<testcase name="is free" time="0.000217" classname="test"/>
			<testcase name="remote" time="0.003067" classname="test">
				<skipped type="skipped" message="no network"/>
			</testcase>
		</testsuite>
		<testcase name="later" time="0.000476" classname="test" failure="x">
			<skipped type="todo" message="true"/>
			<failure type="testCodeFailure" message="x">
[Error [ERR_TEST_FAILURE]: x] { code: 'ERR_TEST_FAILURE', failureType: 'testCodeFailure', cause: 'x' }
			</failure>
		</testcase>
	</testsuite>
	<testcase name="nothing" time="0.000122" classname="test"/>
	<testsuite name="outer" time="0.000553" disabled="0" errors="0" tests="1" failures="1" skipped="0" hostname="ci">
		<testcase name="broken" time="0.000207" classname="test" failure="no">
			<failure type="testCodeFailure" message="no">
Error [ERR_TEST_FAILURE]: no
  code: 'ERR_TEST_FAILURE',
  failureType: 'testCodeFailure',
  cause: 'no'
}
			</failure>
		</testcase>
	</testsuite>
	<testsuite name="parent" time="0.002325" disabled="0" errors="0" tests="1" failures="0" skipped="0" hostname="ci">
		<testcase name="child" time="0.000672" classname="test"/>
	</testsuite>
	<!-- tests 8 -->
	<!-- suites 4 -->
	<!-- pass 4 -->
	<!-- fail 2 -->
	<!-- cancelled 0 -->
	<!-- skipped 1 -->
	<!-- todo 1 -->
	<!-- duration_ms 355.491974 -->
</testsuites>
