<?xml version="1.0" encoding="utf-8"?>
<testsuites>
	<testcase name="add" time="0.005396" classname="test"/>
	<testsuite name="cart" time="0.008046" disabled="0" errors="0" tests="3" failures="1" skipped="2" hostname="ci">
		<testcase name="total" time="0.000346" classname="test"/>
		<testsuite name="empty" time="0.006600" disabled="0" errors="0" tests="2" failures="0" skipped="1" hostname="ci">
			<testcase name="is free" time="0.000175" classname="test"/>
			<testcase name="remote" time="0.006127" classname="test">
				<skipped type="skipped" message="no network"/>
			</testcase>
		</testsuite>
		<testcase name="later" time="0.000412" classname="test" failure="x">
			<skipped type="todo" message="true"/>
			<failure type="testCodeFailure" message="x">
[Error [ERR_TEST_FAILURE]: x] { code: 'ERR_TEST_FAILURE', failureType: 'testCodeFailure', cause: 'x' }
			</failure>
		</testcase>
	</testsuite>
	<testcase name="nothing" time="0.000107" classname="test"/>
	<testsuite name="outer" time="0.000382" disabled="0" errors="0" tests="1" failures="0" skipped="1" hostname="ci">
		<testcase name="broken" time="0.000210" classname="test">
			<skipped type="skipped" message="true"/>
		</testcase>
	</testsuite>
	<testsuite name="parent" time="0.000979" disabled="0" errors="0" tests="1" failures="0" skipped="0" hostname="ci">
		<testcase name="child" time="0.000495" classname="test"/>
	</testsuite>
	<!-- tests 8 -->
	<!-- suites 4 -->
	<!-- pass 5 -->
	<!-- fail 0 -->
	<!-- cancelled 0 -->
	<!-- skipped 2 -->
	<!-- todo 1 -->
	<!-- duration_ms 263.767074 -->
</testsuites>
