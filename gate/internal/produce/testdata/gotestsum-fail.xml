<?xml version="1.0" encoding="UTF-8"?>
<testsuites tests="4" failures="1" errors="0" time="0.004181">
	<testsuite tests="4" failures="1" skipped="1" time="0.004000" name="example.com/shop" timestamp="2026-12-25T10:07:00Z">
		<properties>
			<property name="go.version" value="go1.26.8 linux/amd64"></property>
		</properties>
		<testcase classname="example.com/shop" name="TestBroken" time="0.000000">
			<failure message="Failed" type="">=== RUN   TestBroken&#xA;    cart_test.go:5: no&#xA;--- FAIL: TestBroken (0.00s)&#xA;</failure>
		</testcase>
		<testcase classname="example.com/shop" name="TestRemote" time="0.000000">
			<skipped message="=== RUN   TestRemote&#xA;    cart_test.go:4: no network&#xA;--- SKIP: TestRemote (0.00s)&#xA;"></skipped>
		</testcase>
		<testcase classname="example.com/shop" name="TestAdd/one" time="0.000000"></testcase>
		<testcase classname="example.com/shop" name="TestAdd" time="0.000000"></testcase>
	</testsuite>
</testsuites>
